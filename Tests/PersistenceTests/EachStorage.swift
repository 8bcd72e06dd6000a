import Foundation
import ReMVVMSQLite
import Testing

enum StorageKind: String, CaseIterable, Codable {
  case file, database

  func storage(at url: URL) -> any StateStorage { self == .file ? FileStorage(url) : SQLiteStorage(url) }
}

/// Runs each test of a suite twice: with JSON files, and with SQLite databases.
struct EachStorage: SuiteTrait, TestTrait, TestScoping {
  @TaskLocal private static var current: (kind: StorageKind, folder: Folder)?

  static var kind: StorageKind { running.kind }
  static var folder: Folder { running.folder }

  private static var running: (kind: StorageKind, folder: Folder) {
    guard let current else { preconditionFailure("The suite needs the trait .onEachStorage.") }
    return current
  }

  var isRecursive: Bool { true }

  func provideScope(for test: Test, testCase: Test.Case?, performing body: @Sendable () async throws -> Void)
    async throws
  {
    for kind in StorageKind.allCases {
      let naming = IssueHandlingTrait.compactMapIssues { issue in
        var issue = issue
        issue.comments.append("In a \(kind.rawValue)")
        return issue
      }
      try await Self.$current.withValue((kind, Folder())) {
        try await naming.provideScope(for: test, testCase: testCase, performing: body)
      }
    }
  }
}

extension Trait where Self == EachStorage {
  static var onEachStorage: EachStorage { EachStorage() }
}

/// A new storage of the kind that the test is running on. It holds the slices of `file`.
func makeStorage(_ file: Data? = nil) -> any StateStorage {
  let storage = EachStorage.kind.storage(at: EachStorage.folder.url.appendingPathComponent(UUID().uuidString))
  do { try file.map(storage.write) } catch { Issue.record(error) }
  return storage
}

extension StateStorage {
  var url: URL { URL(fileURLWithPath: location) }
}
