// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "Benchmarks",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "ReMVVM", path: "..")],
  targets: [
    .executableTarget(
      name: "benchmarks",
      dependencies: [
        .product(name: "ReMVVM", package: "ReMVVM"), .product(name: "ReMVVMPersistence", package: "ReMVVM"),
        .product(name: "ReMVVMInspector", package: "ReMVVM"), .product(name: "ReMVVMSQLite", package: "ReMVVM"),
        .product(name: "ReMVVMSync", package: "ReMVVM"), .product(name: "ReMVVMSearch", package: "ReMVVM"),
      ])
  ]
)
