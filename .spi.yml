version: 1
builder:
  configs:
    # An iOS build has the UIKit adapter, and gives the umbrella module the symbols that it re-exports.
    - platform: ios
      documentation_targets:
        - ReMVVM
        - ReMVVMSwiftUI
        - ReMVVMUIKit
        - ReMVVMTesting
        - ReMVVMPersistence
        - ReMVVMSQLite
        - ReMVVMLinks
        - ReMVVMSearch
        - ReMVVMSync
        - ReMVVMCombine
        - ReMVVMInspector
