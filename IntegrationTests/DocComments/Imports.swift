// Exported, so that the examples and the other files here all see them.
@_exported import Combine
@_exported import Foundation
@_exported import Observation
@_exported import ReMVVM
@_exported import ReMVVMCombine
@_exported import ReMVVMInspector
@_exported import ReMVVMLinks
@_exported import ReMVVMPersistence
@_exported import ReMVVMSQLite
@_exported import ReMVVMSearch
@_exported import ReMVVMSwiftUI
@_exported import ReMVVMSync
@_exported import ReMVVMTesting
@_exported import ReMVVMUIKit
@_exported import SwiftUI
@_exported import Testing
@_exported import UIKit
