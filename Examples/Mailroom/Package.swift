// swift-tools-version: 6.2
import PackageDescription

func remvvm(_ names: String...) -> [Target.Dependency] {
  names.map { .product(name: $0, package: "ReMVVM") }
}

let package = Package(
  name: "Mailroom",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: [
    .library(name: "MailroomApp", targets: ["MailroomApp"]),
    .library(name: "MailroomJMAP", targets: ["MailroomJMAP"]),
  ],
  dependencies: [.package(name: "ReMVVM", path: "../..")],
  targets: [
    // The state, the simulated server and the screens' models: all that the front ends share.
    .target(
      name: "MailroomApp", dependencies: remvvm("ReMVVM", "ReMVVMLinks", "ReMVVMSearch", "ReMVVMSQLite", "ReMVVMSync")),
    .target(name: "MailroomJMAP", dependencies: ["MailroomApp"]),

    .executableTarget(name: "jmap-driver", dependencies: ["MailroomApp", "MailroomJMAP"], path: "Tests/JMAP/Driver"),
    .testTarget(name: "MailroomTests", dependencies: ["MailroomApp", "MailroomJMAP"] + remvvm("ReMVVMTesting")),
  ]
)
