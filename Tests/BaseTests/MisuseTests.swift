import Foundation
import ReMVVM
import TestSupport
import Testing

private struct Named: Identifiable {
  let id: String
}

@MainActor struct MisuseTests {
  private static func throwUnhandled() -> Work {
    let lifetime = Lifetime()
    return lifetime.run(fileID: "App/Sync.swift", line: 7) {
      defer { withExtendedLifetime(lifetime) {} }
      throw Oops(1)
    }
  }

  @Test func aThrownErrorIsNeverSwallowed() async {
    let reports = await misuse { await Self.throwUnhandled().wait() }
    #expect(
      reports.map(\.description) == [
        "App/Sync.swift:7: ReMVVM misuse: Async work threw Oops(code: 1), and nothing handles it. "
          + "Give `run` a `catch:` closure."
      ])
  }

  @Test func theInnermostReporterHearsOfTheWorkThatItsScopeStarted() async {
    let inner = Log<Misuse>()
    let outer = await misuse {
      let work = Misuse.reporting(to: inner.add) { Self.throwUnhandled() }
      await work.wait()
    }
    #expect(outer.isEmpty)
    #expect(inner.values.map(\.line) == [7])
  }

  #if os(Linux)
    /// In a process of its own, since the reporter is app-wide.
    @Test func byDefaultItIsWrittenAtOnceAndTheReporterCanBeReplaced() async throws {
      let result = try await #require(processExitsWith: .success, observing: [\.standardErrorContent]) {
        await MisuseTests.throwUnhandled().wait()
        await Task.detached {
          var rows: Entities = [Named(id: "\u{1B}")]
          rows.append(Named(id: "\u{1B}"), fileID: "App/Rows.swift", line: 3)
        }.value
        await MainActor.run { Misuse.reporter = { _ in } }
        await MisuseTests.throwUnhandled().wait()
        _exit(0)
      }
      let lines = String(decoding: result.standardErrorContent, as: UTF8.self).split(separator: "\n")
      #expect(lines.map { $0.prefix(31) } == ["App/Sync.swift:7: ReMVVM misuse", "App/Rows.swift:3: ReMVVM misuse"])
    }
  #endif
}
