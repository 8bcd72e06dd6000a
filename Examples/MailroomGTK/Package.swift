// swift-tools-version: 6.2
import PackageDescription

let shared: [Target.Dependency] = [
  .product(name: "GTKHost", package: "GTKHost"), .product(name: "MailroomApp", package: "Mailroom"),
  .product(name: "ReMVVM", package: "ReMVVM"),
]
let onMainActor: [SwiftSetting] = [.defaultIsolation(MainActor.self)]

let package = Package(
  name: "MailroomGTK",
  platforms: [.macOS(.v14)],
  products: [.executable(name: "mailroom", targets: ["mailroom"])],
  dependencies: [
    .package(name: "ReMVVM", path: "../.."), .package(name: "Mailroom", path: "../Mailroom"),
    .package(name: "GTKHost", path: "../GTKHost"),
  ],
  targets: [
    .target(name: "MailroomViews", dependencies: shared, swiftSettings: onMainActor),
    .executableTarget(name: "mailroom", dependencies: ["MailroomViews"] + shared, swiftSettings: onMainActor),
    .executableTarget(name: "measure", dependencies: ["MailroomViews"] + shared, swiftSettings: onMainActor),
  ]
)
