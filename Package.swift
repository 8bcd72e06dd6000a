// swift-tools-version: 6.2
import PackageDescription

// SwiftPM rebuilds a module only when one that it names has changed, and code from these is inlined into their clients.
// So every product and target names all that lies under it, or it would keep stale copies.
let coreNames: [String] = ["ReMVVM", "ReMVVMStore", "ReMVVMLists", "ReMVVMSignals"]
let core: [Target.Dependency] = coreNames.map { .target(name: $0) }
let testing: [Target.Dependency] = core + ["ReMVVMTesting", "TestSupport"]

let package = Package(
  name: "ReMVVM",
  platforms: [.iOS(.v17), .macOS(.v14), .tvOS(.v17), .watchOS(.v10), .visionOS(.v1)],
  products: [
    .library(name: "ReMVVM", targets: coreNames),
    .library(name: "ReMVVMSwiftUI", targets: ["ReMVVMSwiftUI"] + coreNames),
    .library(name: "ReMVVMUIKit", targets: ["ReMVVMUIKit"] + coreNames),
    .library(name: "ReMVVMCombine", targets: ["ReMVVMCombine"] + coreNames),
    .library(name: "ReMVVMLinks", targets: ["ReMVVMLinks"] + coreNames),
    .library(name: "ReMVVMSearch", targets: ["ReMVVMSearch"] + coreNames),
    .library(name: "ReMVVMPersistence", targets: ["ReMVVMPersistence", "ReMVVMSupport"] + coreNames),
    .library(name: "ReMVVMSQLite", targets: ["ReMVVMSQLite", "ReMVVMPersistence", "ReMVVMSupport"] + coreNames),
    .library(name: "ReMVVMSync", targets: ["ReMVVMSync", "ReMVVMPersistence", "ReMVVMSupport"] + coreNames),
    .library(name: "ReMVVMInspector", targets: ["ReMVVMInspector", "ReMVVMSupport"] + coreNames),
    .library(name: "ReMVVMTesting", targets: ["ReMVVMTesting"] + coreNames),
    .executable(name: "remvvm-inspect", targets: ["remvvm-inspect"]),
  ],
  targets: [
    // The core, and the umbrella that apps import.
    .target(name: "ReMVVMSignals"),
    .target(name: "ReMVVMLists", dependencies: ["ReMVVMSignals"]),
    .target(name: "ReMVVMStore", dependencies: ["ReMVVMLists", "ReMVVMSignals"]),
    .target(name: "ReMVVM", dependencies: ["ReMVVMStore", "ReMVVMLists", "ReMVVMSignals"]),

    // Adapters. Each is empty where its framework is missing.
    .target(name: "ReMVVMSwiftUI", dependencies: core),
    .target(name: "ReMVVMUIKit", dependencies: core),
    .target(name: "ReMVVMCombine", dependencies: core),

    // The parts that need Foundation.
    .target(name: "ReMVVMSupport"),
    .target(name: "ReMVVMLinks", dependencies: core),
    .target(name: "ReMVVMSearch", dependencies: core),
    .target(name: "ReMVVMPersistence", dependencies: core + ["ReMVVMSupport"]),
    .systemLibrary(name: "ReMVVMCSQLite"),
    .target(
      name: "ReMVVMSQLite",
      dependencies: core + [
        "ReMVVMSupport", "ReMVVMPersistence", .target(name: "ReMVVMCSQLite", condition: .when(platforms: [.linux])),
      ]),
    .target(name: "ReMVVMSync", dependencies: core + ["ReMVVMSupport", "ReMVVMPersistence"]),
    .target(name: "ReMVVMInspector", dependencies: core + ["ReMVVMSupport"]),
    .executableTarget(
      name: "remvvm-inspect", dependencies: core + ["ReMVVMSupport", "ReMVVMInspector"],
      resources: ["page.html", "page.css", "page.js", "snapshots.js", "cursor.js", "tree.js"]
        .map { .embedInCode("Page/\($0)") }),
    .target(name: "ReMVVMTesting", dependencies: core),

    .target(name: "TestSupport", dependencies: core, path: "Tests/TestSupport"),
    .testTarget(name: "BaseTests", dependencies: testing),
    .testTarget(name: "SignalTests", dependencies: testing),
    .testTarget(name: "SelectionTests", dependencies: testing),
    .testTarget(name: "ListTests", dependencies: testing + ["ReMVVMSearch"]),
    .testTarget(name: "StoreTests", dependencies: testing),
    .testTarget(name: "ViewModelTests", dependencies: testing),
    .testTarget(name: "NavigationTests", dependencies: testing),
    .testTarget(name: "TestingTests", dependencies: testing),
    .testTarget(name: "LinksTests", dependencies: testing + ["ReMVVMLinks"]),
    .testTarget(
      name: "PersistenceTests", dependencies: testing + ["ReMVVMSupport", "ReMVVMPersistence", "ReMVVMSQLite"],
      exclude: ["Fixtures"]),
    .testTarget(
      name: "SyncTests",
      dependencies: testing + ["ReMVVMSupport", "ReMVVMPersistence", "ReMVVMSQLite", "ReMVVMSync", "ReMVVMInspector"]),
    .testTarget(
      name: "InspectorTests", dependencies: testing + ["ReMVVMSupport", "ReMVVMInspector"], exclude: ["Fixtures"]),
  ]
)
