// swift-tools-version: 6.2
import PackageDescription

func remvvm(_ names: String...) -> [Target.Dependency] {
  names.map { .product(name: $0, package: "ReMVVM") }
}

let package = Package(
  name: "Stargazer",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: [
    .library(name: "StargazerApp", targets: ["StargazerApp"]),
    .library(name: "StargazerGitHub", targets: ["StargazerGitHub"]),
    .executable(name: "stargazer", targets: ["stargazer"]),
  ],
  dependencies: [.package(name: "ReMVVM", path: "../..")],
  targets: [
    // State, view models and coordinators: all that the front ends share.
    .target(
      name: "StargazerApp",
      dependencies: remvvm("ReMVVM", "ReMVVMLinks", "ReMVVMPersistence", "ReMVVMSync", "ReMVVMInspector")),
    .target(name: "StargazerGitHub", dependencies: ["StargazerApp"]),
    .target(name: "StargazerTerminal", dependencies: ["StargazerApp", "StargazerGitHub"]),
    .executableTarget(name: "stargazer", dependencies: ["StargazerTerminal"]),

    .testTarget(name: "AppTests", dependencies: ["StargazerApp"] + remvvm("ReMVVMTesting")),
    .testTarget(name: "TerminalTests", dependencies: ["StargazerTerminal"] + remvvm("ReMVVMTesting")),
    .testTarget(name: "GitHubTests", dependencies: ["StargazerGitHub", "StargazerTerminal"] + remvvm("ReMVVMTesting")),
  ]
)
