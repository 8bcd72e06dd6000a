import Foundation

extension Workload {
  /// What the library adds to an app's release build: four live-list chains, against the same lists as plain arrays.
  ///
  /// The work is the compiler's, in another process, so its instructions are not counted.
  static let appCompile: Workload = Workload(
    name: "app-compile", budgets: [.baselineTimes(2.5)], countedOperations: 0, checksum: 1,
    library: { compiling("Live.swift") }, baseline: { compiling("Plain.swift") })

  private static func compiling(_ file: String) -> Loop {
    let app = URL(filePath: #filePath).appending(path: "../../../../CompiledApp").standardized
    let modules = Bundle.main.bundleURL.appending(path: "Modules")
    let output = ScratchFile()
    return summing { _ in
      let arguments = [
        "swiftc", "-O", "-wmo", "-c", "-parse-as-library", "-swift-version", "6", "-module-name", "App",
        "-package-name", "App", "-I", modules.path, "-o", output.url.path, app.appending(path: "Rows.swift").path,
        app.appending(path: file).path,
      ]
      let compiler = try? Process.run(URL(filePath: "/usr/bin/env"), arguments: arguments)
      compiler?.waitUntilExit()
      return compiler?.terminationStatus == 0 ? 1 : 0
    }
  }
}
