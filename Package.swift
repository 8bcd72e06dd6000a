// swift-tools-version: 6.2
import PackageDescription

// SwiftPM rebuilds a module only when one that it names has changed, and code from these is inlined into their clients.
// So everything names all that lies under it, or it would keep stale copies.
let core = [
  "ReMVVMBase", "ReMVVMSignals", "ReMVVMLists", "ReMVVMStore", "ReMVVMViewModels", "ReMVVMNavigation", "ReMVVM",
]
let foundationExtras = ["ReMVVMLinks", "ReMVVMPersistence", "ReMVVMInspector"]
let extras = foundationExtras + ["ReMVVMSQLite", "ReMVVMTesting", "ReMVVMCombine", "ReMVVMUIKit", "ReMVVMSwiftUI"]

func modules(_ names: some Sequence<String>) -> [Target.Dependency] {
  names.map { .target(name: $0) }
}

/// All that lies under one of `extras`.
func base(of extra: String) -> [String] {
  if extra == "ReMVVMSQLite" { return base(of: "ReMVVMPersistence") + ["ReMVVMPersistence"] }
  return foundationExtras.contains(extra) ? core + ["ReMVVMSupport"] : core
}

func tests(_ name: String, of subject: String? = nil, exclude: [String] = []) -> Target {
  let names = (subject.map { base(of: $0) + [$0] } ?? core) + ["ReMVVMTesting", "TestSupport"]
  return .testTarget(name: name, dependencies: modules(names), exclude: exclude)
}

let package = Package(
  name: "ReMVVM", platforms: [.iOS(.v17), .macOS(.v14), .tvOS(.v17), .watchOS(.v10), .visionOS(.v1)])

package.products = [.library(name: "ReMVVM", targets: core)]
package.products += extras.map { .library(name: $0, targets: [$0] + base(of: $0)) }
package.products += [.executable(name: "remvvm-inspect", targets: ["remvvm-inspect"])]

package.targets = core.indices.map { .target(name: core[$0], dependencies: modules(core[..<$0])) }
package.targets += extras.map { .target(name: $0, dependencies: modules(base(of: $0))) }
package.targets.first { $0.name == "ReMVVMSQLite" }?.dependencies += [
  .target(name: "ReMVVMCSQLite", condition: .when(platforms: [.linux]))
]
package.targets += [
  .target(name: "ReMVVMSupport"),
  .systemLibrary(name: "ReMVVMCSQLite"),
  .executableTarget(
    name: "remvvm-inspect", dependencies: modules(base(of: "ReMVVMInspector") + ["ReMVVMInspector"]),
    resources: ["page.html", "page.css", "page.js", "snapshots.js", "cursor.js", "tree.js"]
      .map { .embedInCode("Page/\($0)") }),

  .target(name: "TestSupport", dependencies: modules(core), path: "Tests/TestSupport"),
  tests("BaseTests"),
  tests("SignalTests"),
  tests("StoreTests"),
  tests("SelectionTests"),
  tests("ListTests"),
  tests("ViewModelTests"),
  tests("NavigationTests"),
  tests("TestingTests"),
  tests("LinksTests", of: "ReMVVMLinks"),
  tests("PersistenceTests", of: "ReMVVMSQLite", exclude: ["Fixtures"]),
  tests("InspectorTests", of: "ReMVVMInspector", exclude: ["Fixtures"]),
]
