// swift-tools-version: 6.2
import PackageDescription

// It needs an Apple SDK, and only compiles the sources: an app needs a project, as the README describes.
let package = Package(
  name: "MailroomSwiftUI",
  platforms: [.iOS(.v17), .macOS(.v14)],
  dependencies: [.package(name: "ReMVVM", path: "../.."), .package(name: "Mailroom", path: "../Mailroom")],
  targets: [
    .executableTarget(
      name: "MailroomSwiftUI",
      dependencies: [
        .product(name: "ReMVVMSwiftUI", package: "ReMVVM"), .product(name: "MailroomApp", package: "Mailroom"),
      ],
      path: "Sources")
  ]
)
