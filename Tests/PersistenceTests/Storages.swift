import Foundation
import ReMVVMSQLite

/// Memory that counts its writes, and can fail or be held in the middle of one.
final class ProbeStorage: StateStorage, @unchecked Sendable {
  struct Controls {
    var writes = 0
    var wroteOnMainQueue = false
    var readError: POSIXErrorCode?
    var writeError: POSIXErrorCode?
    var removeError: POSIXErrorCode?
    var failsAfterWriting = false
    fileprivate var onWrite: CheckedContinuation<Void, Never>?
  }

  let location = "probe"
  private let memory: MemoryStorage
  private let gate = DispatchSemaphore(value: 0)
  /// Guards `guarded`, the only mutable state.
  private let lock = NSLock()
  private var guarded = Controls()

  init(_ data: Data? = nil) {
    memory = MemoryStorage(data)
  }

  var controls: Controls {
    get { lock.withLock { guarded } }
    set { lock.withLock { guarded = newValue } }
  }

  /// Returns once the write that `start` causes is under way. It goes on at `release()`.
  @MainActor func holdWrite(_ start: @escaping @MainActor () async -> Void) async {
    await withCheckedContinuation { began in
      controls.onWrite = began
      Task { await start() }
    }
  }

  func release() { gate.signal() }

  func read() throws -> Data? {
    if let code = controls.readError { throw POSIXError(code) }
    return memory.read()
  }

  func setAside() -> String? { memory.setAside() }

  func write(_ data: Data) throws {
    if let began = lock.withLock({ guarded.onWrite.take() }) {
      began.resume()
      gate.wait()
    }
    try lock.withLock {
      if let code = guarded.writeError { throw POSIXError(code) }
      guarded.writes += 1
      guarded.wroteOnMainQueue = guarded.wroteOnMainQueue || isOnMainQueue()
    }
    memory.write(data)
    if controls.failsAfterWriting { throw POSIXError(.EIO) }
  }

  func remove() throws {
    if let code = controls.removeError { throw POSIXError(code) }
    memory.remove()
  }
}

private let mainQueueMark = {
  let key = DispatchSpecificKey<Bool>()
  DispatchQueue.main.setSpecific(key: key, value: true)
  return key
}()

/// On Linux the main actor may run on any thread, so `Thread.isMainThread` cannot tell.
func isOnMainQueue() -> Bool { DispatchQueue.getSpecific(key: mainQueueMark) == true }

/// A folder that lasts as long as the object.
final class Folder: Sendable {
  /// A store that is saved as it is released makes its folder again, so the rest is removed at exit.
  private static let root: URL = {
    atexit { try? FileManager.default.removeItem(at: Folder.root) }
    return FileManager.default.temporaryDirectory.appendingPathComponent("remvvm-\(UUID())")
  }()

  let url = root.appendingPathComponent(UUID().uuidString)

  init() throws {
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(at: url)
  }

  var file: URL { url.appendingPathComponent("state.json") }
  var database: URL { url.appendingPathComponent("state.sqlite") }
  var storage: FileStorage { FileStorage(file) }
  var names: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []).sorted() }

  /// Whether any file in it has these bytes.
  func contains(_ text: String) throws -> Bool {
    // `Data(contentsOf:)` leaks its buffer for an empty file.
    try names.contains {
      try FileHandle(forReadingFrom: url.appendingPathComponent($0)).readToEnd()?.range(of: Data(text.utf8)) != nil
    }
  }
}

/// The delay only picks the moment of the kill. What a test expects must hold for every moment.
func killThisProcess(after delay: Duration) {
  DispatchQueue.global().asyncAfter(deadline: .now() + delay / .seconds(1)) { kill(getpid(), SIGKILL) }
}
