// swift-tools-version: 6.2
// Makes the recordings that `run.sh` turns into pages.
import PackageDescription

let package = Package(
  name: "InspectorPage",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "ReMVVM", path: "../..")],
  targets: [
    .executableTarget(
      name: "record", dependencies: [.product(name: "ReMVVMInspector", package: "ReMVVM")],
      swiftSettings: [.defaultIsolation(MainActor.self)])
  ]
)
