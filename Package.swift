// swift-tools-version: 6.2
import PackageDescription

// SwiftPM rebuilds a module only when one that it names has changed, and code from these is inlined into their clients.
// So everything names all that lies under it, or it would keep stale copies.
let core = ["ReMVVMBase", "ReMVVMSignals", "ReMVVMStore", "ReMVVMViewModels", "ReMVVMNavigation", "ReMVVM"]
let extras = ["ReMVVMLinks", "ReMVVMPersistence", "ReMVVMInspector", "ReMVVMTesting", "ReMVVMUIKit", "ReMVVMSwiftUI"]

func modules(_ names: some Sequence<String>) -> [Target.Dependency] {
  names.map { .target(name: $0) }
}

func tests(_ name: String, of subject: String? = nil, exclude: [String] = []) -> Target {
  let names = core + ["ReMVVMTesting", "TestSupport"] + (subject.map { [$0] } ?? [])
  return .testTarget(name: name, dependencies: modules(names), exclude: exclude)
}

let package = Package(name: "ReMVVM", platforms: [.iOS(.v17), .macOS(.v14)])

package.products = [.library(name: "ReMVVM", targets: core)]
package.products += extras.map { .library(name: $0, targets: [$0] + core) }
package.products += [.executable(name: "remvvm-inspect", targets: ["remvvm-inspect"])]

package.targets = core.indices.map { .target(name: core[$0], dependencies: modules(core[..<$0])) }
package.targets += extras.map { .target(name: $0, dependencies: modules(core)) }
package.targets += [
  .executableTarget(
    name: "remvvm-inspect", dependencies: modules(core + ["ReMVVMInspector"]),
    resources: ["page.html", "page.css", "page.js", "snapshots.js", "cursor.js", "tree.js"]
      .map { .embedInCode("Page/\($0)") }),

  .target(name: "TestSupport", dependencies: modules(core), path: "Tests/TestSupport"),
  tests("BaseTests"),
  tests("SignalTests"),
  tests("StoreTests"),
  tests("SelectionTests"),
  tests("EntitiesTests"),
  tests("ViewModelTests"),
  tests("NavigationTests"),
  tests("TestingTests"),
  tests("LinksTests", of: "ReMVVMLinks"),
  tests("PersistenceTests", of: "ReMVVMPersistence", exclude: ["Fixtures"]),
  tests("InspectorTests", of: "ReMVVMInspector", exclude: ["Fixtures"]),
]
