// swift-tools-version: 6.2
import PackageDescription

// For Linux only. The library's sources are linked in, so that they are built with `UIKit` and `SwiftUI` importable.
// As in the library's manifest, a target names all that lies under it.
let core: [Target.Dependency] = ["ReMVVM", "ReMVVMStore", "ReMVVMLists", "ReMVVMSignals"]
let testing: [Target.Dependency] = core + ["ReMVVMTesting", "TestSupport"]
let uiKit: [Target.Dependency] = ["UIKit", "ReMVVMUIKit"]
let swiftUI: [Target.Dependency] = ["UIKit", "SwiftUI", "ReMVVMSwiftUI"]
let sync: [Target.Dependency] = ["Network", "ReMVVMSupport", "ReMVVMPersistence", "ReMVVMSync"]
let underStargazer: [Target.Dependency] = sync + ["ReMVVMLinks", "ReMVVMInspector"]
let underMailroom: [Target.Dependency] = sync + ["ReMVVMLinks", "ReMVVMSearch", "ReMVVMSQLite"]

// Swift Testing would otherwise look for its own companions of the real frameworks.
let withoutOverlays: [SwiftSetting] = [.unsafeFlags(["-Xfrontend", "-disable-cross-import-overlays"])]

let package = Package(
  name: "StandIns",
  targets: [
    // The stand-ins.
    .target(name: "Combine"),
    .target(name: "Network"),
    .target(name: "UIKit"),
    // Its modifiers are not isolated and its views are, which only Swift 5 mode lets an implementation do.
    .target(name: "SwiftUI", dependencies: ["UIKit"], swiftSettings: [.swiftLanguageMode(.v5)]),

    // The core.
    .target(name: "ReMVVMSignals"),
    .target(name: "ReMVVMLists", dependencies: ["ReMVVMSignals"]),
    .target(name: "ReMVVMStore", dependencies: ["ReMVVMLists", "ReMVVMSignals"]),
    .target(name: "ReMVVM", dependencies: ["ReMVVMStore", "ReMVVMLists", "ReMVVMSignals"]),

    // The adapters.
    .target(name: "ReMVVMSwiftUI", dependencies: core + ["UIKit", "SwiftUI"]),
    .target(name: "ReMVVMUIKit", dependencies: core + ["UIKit"]),
    .target(name: "ReMVVMCombine", dependencies: core + ["Combine"]),

    // The parts that need Foundation.
    .target(name: "ReMVVMSupport"),
    .target(name: "ReMVVMLinks", dependencies: core),
    .target(name: "ReMVVMSearch", dependencies: core),
    .target(name: "ReMVVMPersistence", dependencies: core + ["ReMVVMSupport"]),
    .systemLibrary(name: "ReMVVMCSQLite"),
    .target(name: "ReMVVMSQLite", dependencies: core + ["ReMVVMSupport", "ReMVVMPersistence", "ReMVVMCSQLite"]),
    .target(name: "ReMVVMSync", dependencies: core + ["Network", "ReMVVMSupport", "ReMVVMPersistence"]),
    .target(name: "ReMVVMInspector", dependencies: core + ["ReMVVMSupport"]),
    .target(name: "ReMVVMTesting", dependencies: core),

    // The examples, and their front ends for Apple's platforms.
    .target(name: "StargazerApp", dependencies: core + underStargazer),
    .executableTarget(name: "StargazerUIKit", dependencies: core + uiKit + underStargazer + ["StargazerApp"]),
    .target(name: "MailroomApp", dependencies: core + underMailroom),
    .executableTarget(name: "MailroomSwiftUI", dependencies: core + swiftUI + underMailroom + ["MailroomApp"]),

    .target(name: "TestSupport", dependencies: core),
    .testTarget(name: "CombineTests", dependencies: testing + ["Combine", "ReMVVMCombine"]),
    .testTarget(name: "NetworkTests", dependencies: core + sync),
    .testTarget(
      name: "UIKitTests", dependencies: testing + uiKit + underStargazer + ["StargazerApp"],
      swiftSettings: withoutOverlays),
    .testTarget(name: "SwiftUITests", dependencies: testing + swiftUI, swiftSettings: withoutOverlays),
    .testTarget(
      name: "MailroomSwiftUITests", dependencies: testing + swiftUI + underMailroom + ["MailroomApp"],
      swiftSettings: withoutOverlays),
  ]
)
