// swift-tools-version: 6.2
import PackageDescription

let remvvm = Target.Dependency.product(name: "ReMVVM", package: "ReMVVM")

let package = Package(
  name: "StargazerGTK",
  platforms: [.macOS(.v14)],
  products: [.executable(name: "stargazer-gtk", targets: ["stargazer-gtk"])],
  dependencies: [
    .package(name: "ReMVVM", path: "../.."), .package(name: "Stargazer", path: "../Stargazer"),
    .package(name: "GTKHost", path: "../GTKHost"),
  ],
  targets: [
    .executableTarget(
      name: "stargazer-gtk",
      dependencies: [
        .product(name: "GTKHost", package: "GTKHost"), remvvm,
        .product(name: "StargazerApp", package: "Stargazer"), .product(name: "StargazerLaunch", package: "Stargazer"),
      ],
      swiftSettings: [.defaultIsolation(MainActor.self)])
  ]
)
