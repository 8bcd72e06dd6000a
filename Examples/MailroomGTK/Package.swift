// swift-tools-version: 6.2
import PackageDescription

let remvvm: Target.Dependency = .product(name: "ReMVVM", package: "ReMVVM")
let host: [Target.Dependency] = ["GTKHost", remvvm]
let app: [Target.Dependency] = host + [.product(name: "MailroomApp", package: "Mailroom")]
let jmap: Target.Dependency = .product(name: "MailroomJMAP", package: "Mailroom")
let onMainActor: [SwiftSetting] = [.defaultIsolation(MainActor.self)]

let package = Package(
  name: "MailroomGTK",
  platforms: [.macOS(.v14)],
  products: [.executable(name: "mailroom", targets: ["mailroom"])],
  dependencies: [.package(name: "ReMVVM", path: "../.."), .package(name: "Mailroom", path: "../Mailroom")],
  targets: [
    // The host and its widgets, which know nothing of mail.
    .systemLibrary(name: "CGtk", pkgConfig: "libadwaita-1", providers: [.apt(["libadwaita-1-dev"])]),
    .target(name: "CCountModel", dependencies: ["CGtk"]),
    .target(name: "GTKHost", dependencies: ["CGtk", "CCountModel", remvvm], swiftSettings: onMainActor),

    .target(name: "MailroomViews", dependencies: app, swiftSettings: onMainActor),
    .executableTarget(name: "mailroom", dependencies: app + ["MailroomViews", jmap], swiftSettings: onMainActor),
    .executableTarget(name: "measure", dependencies: app + ["MailroomViews"], swiftSettings: onMainActor),

    .executableTarget(name: "tabbed-app", dependencies: host, path: "Tests/TabbedApp", swiftSettings: onMainActor),
  ]
)
