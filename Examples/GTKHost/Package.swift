// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "GTKHost",
  platforms: [.macOS(.v14)],
  products: [.library(name: "GTKHost", targets: ["GTKHost"])],
  dependencies: [.package(name: "ReMVVM", path: "../..")],
  targets: [
    .systemLibrary(name: "CGtk", pkgConfig: "libadwaita-1", providers: [.apt(["libadwaita-1-dev"])]),
    .target(name: "CCountModel", dependencies: ["CGtk"]),
    .target(
      name: "GTKHost", dependencies: ["CGtk", "CCountModel", .product(name: "ReMVVM", package: "ReMVVM")],
      swiftSettings: [.defaultIsolation(MainActor.self)]),
  ]
)
