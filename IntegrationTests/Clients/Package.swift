// swift-tools-version: 6.2
// Programs that use the library as an app does, built in each language mode that apps use: `make test-clients`.
import PackageDescription

let settings: [SwiftSetting] =
  switch Context.environment["CLIENT_MODE"] {
  case "swift5": [.swiftLanguageMode(.v5)]
  case "main-actor": [.defaultIsolation(MainActor.self), .enableUpcomingFeature("NonisolatedNonsendingByDefault")]
  default: []
  }

let package = Package(
  name: "Clients",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "ReMVVM", path: "../..")],
  targets: [
    .executableTarget(name: "Contract", dependencies: ["ReMVVM"], swiftSettings: settings),
    .executableTarget(
      name: "Tour",
      dependencies: [
        "ReMVVM", "ReMVVMLinks", "ReMVVMPersistence", "ReMVVMSearch", "ReMVVMSQLite", "ReMVVMSync", "ReMVVMInspector",
      ].map {
        .product(name: $0, package: "ReMVVM")
      },
      swiftSettings: settings),
  ]
)
