// swift-tools-version: 6.2
import PackageDescription

// For Linux only. The library's sources are linked in, so that they are built with `UIKit` and `SwiftUI` importable.
// As in the library's manifest, a module names all that lies under it.
let core = ["ReMVVMSignals", "ReMVVMLists", "ReMVVMStore", "ReMVVM"]
let extras = ["ReMVVMLinks", "ReMVVMPersistence", "ReMVVMInspector"]

func coreAnd(_ names: [String] = []) -> [Target.Dependency] {
  (core + names).map { .target(name: $0) }
}

// Swift Testing would otherwise look for its own companions of the real frameworks.
let withoutOverlays: [SwiftSetting] = [.unsafeFlags(["-Xfrontend", "-disable-cross-import-overlays"])]

let package = Package(name: "StandIns")

package.targets = core.indices.map { .target(name: core[$0], dependencies: Array(coreAnd()[..<$0])) }
package.targets += extras.map { .target(name: $0, dependencies: coreAnd(["ReMVVMSupport"])) }
package.targets += ["ReMVVMTesting", "TestSupport"].map { .target(name: $0, dependencies: coreAnd()) }
package.targets += [
  .target(name: "ReMVVMSupport"),
  .systemLibrary(name: "ReMVVMCSQLite"),
  .target(name: "ReMVVMSQLite", dependencies: coreAnd(["ReMVVMSupport", "ReMVVMPersistence", "ReMVVMCSQLite"])),
  .target(name: "Combine"),
  .target(name: "ReMVVMCombine", dependencies: coreAnd(["Combine"])),
  .testTarget(
    name: "CombineTests", dependencies: coreAnd(["Combine", "ReMVVMCombine", "ReMVVMTesting", "TestSupport"])),
  .target(name: "UIKit"),
  // Its modifiers are not isolated and its views are, which only Swift 5 mode lets an implementation do.
  .target(name: "SwiftUI", dependencies: ["UIKit"], swiftSettings: [.swiftLanguageMode(.v5)]),
  .target(name: "StargazerApp", dependencies: coreAnd(["ReMVVMSupport"] + extras)),
]

for kit in ["UIKit", "SwiftUI"] {
  let app = [kit, "ReMVVM\(kit)", "StargazerApp"]
  package.targets += [
    .target(name: "ReMVVM\(kit)", dependencies: coreAnd([kit])),
    .executableTarget(name: "Stargazer\(kit)", dependencies: coreAnd(app)),
    .testTarget(
      name: "\(kit)Tests", dependencies: coreAnd(app + ["ReMVVMTesting", "TestSupport"]),
      swiftSettings: withoutOverlays),
  ]
}

let mailroom = ["UIKit", "SwiftUI", "ReMVVMSwiftUI", "MailroomApp", "ReMVVMSQLite", "ReMVVMSupport"] + extras
package.targets += [
  .target(name: "MailroomApp", dependencies: coreAnd(["ReMVVMSupport", "ReMVVMSQLite"] + extras)),
  .executableTarget(name: "MailroomSwiftUI", dependencies: coreAnd(mailroom)),
  .testTarget(
    name: "MailroomSwiftUITests", dependencies: coreAnd(mailroom + ["ReMVVMTesting"]), swiftSettings: withoutOverlays),
]
