import Foundation
import ReMVVMInspector
import TestSupport
import Testing

@MainActor struct RecordingTests {
  private let file = Scratch()
  private let loans = ["Emma", "Éloïse", "Walden"].map { Borrow(title: $0) }

  @Test func aVersion1RecordingFromAnotherProcessReplays() throws {
    let url = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Fixtures/version-1.jsonl")
    let recording = try Recording(contentsOf: url)
    let desk = try recording.replay(
      with: DeskReducer.any, actions: deskActions, standIns: [SignIn(name: "Ada", password: ""), Clear()])
    #expect(recording.count == 9 && !recording.isCutOff)
    #expect(desk.member == "Ada" && desk.loans == ["Walden"] && desk.seen.count == 8)
  }

  @Test func aRecordingReplacesTheFileAndOnlyItsOwnerCanReadIt() throws {
    try Data(repeating: 65, count: 10_000).write(to: file.url)
    try FileManager.default.setAttributes([.posixPermissions: 0o644], ofItemAtPath: file.url.path)
    let recording = try file.record(loans)
    #expect(recording.count == 3 && !recording.isCutOff)
    #expect(try FileManager.default.attributesOfItem(atPath: file.url.path)[.posixPermissions] as? Int == 0o600)
  }

  @Test func theStateIsNotRepeatedForEachAction() throws {
    try file.record(loans, from: Desk(loans: ["Ulysses"]))
    #expect(try file.text.split(separator: "\n").count { $0.contains("Ulysses") } == 1)
  }

  @Test func noSecretIsWrittenHoweverItIsEncoded() throws {
    struct Renamed: StoreAction, Codable {
      enum CodingKeys: String, CodingKey { case password = "pw" }
      var password = "opensesame"
    }
    struct Computed: StoreAction, Codable {
      func encode(to encoder: any Encoder) throws { try ["Password": "opensesame"].encode(to: encoder) }
    }
    try file.record(
      [Renamed(), Computed()], from: Desk(member: "opensesame"), names: ["a": Renamed.self, "b": Computed.self],
      redacting: ["password", "member"])
    #expect(try !file.text.contains("opensesame") && file.read().count == 2)
  }

  @Test func aRecordingThatIsCutAnywhereOpensUpToThere() throws {
    try file.record(loans)
    let bytes = try Array(file.text.utf8)
    let ends = bytes.indices.filter { bytes[$0] == UInt8(ascii: "\n") }
    // Around each line's end, inside each character of several bytes, and here and there between.
    let cuts = ends.flatMap { [$0 - 1, $0, $0 + 1] } + bytes.indices.filter { bytes[$0] > 127 || $0 % 41 == 0 }
    for cut in cuts where cut >= ends[0] {
      let recording = try file.read(bytes[..<cut])
      let lines = ends.dropFirst().count { $0 <= cut }
      #expect(recording.isCutOff == !(ends.contains(cut) || ends.contains(cut - 1)))
      #expect(recording.count == (lines + 1) / 2)
      let desk = try recording.replay(with: DeskReducer.any, actions: deskActions)
      #expect(desk.loans == loans.prefix(lines / 2).map(\.title))
    }
  }

  #if os(macOS) || os(Linux)
    @Test func aKilledProcessLosesNothingAndShowsTheActionThatItDiedIn() async throws {
      await #expect(processExitsWith: .signal(SIGKILL)) { [url = file.url as URL] in
        try await MainActor.run {
          let gate = Gate { action, interceptor, _ in
            if (action as? Borrow)?.title == "Last" { raise(SIGKILL) } else { interceptor.next() }
          }
          let store = Store(with: Desk(), reducer: DeskReducer.any, middleware: [gate])
          try store.record(to: url, actions: deskActions) { _ in }
          for number in 1...50 { store.dispatch(action: Borrow(title: "\(number)")) }
          store.dispatch(action: Borrow(title: "Last"))
        }
      }
      #expect(try file.read().replay(with: DeskReducer.any, actions: deskActions).loans.count == 50)
      #expect(try file.read().count == 51 && file.text.split(separator: "\n").last?.contains("Last") == true)
    }

    @Test func aFailedWriteReachesTheAppOnceAndTheStoreCarriesOn() async throws {
      await #expect(processExitsWith: .success) { [url = file.url as URL] in
        try await MainActor.run {
          let store = Store(with: Desk(), reducer: DeskReducer.any)
          let errors = Log<RecordingError>()
          let lifetime = try store.record(to: url, actions: deskActions, onError: errors.add)
          limitingFiles(to: 2000) { for number in 1...20 { store.dispatch(action: Borrow(title: "\(number)")) } }
          precondition(errors.values.map(\.description) == ["\(url.path): It cannot be written: File too large."])
          precondition(lifetime.isEnded && store.state.loans.count == 20)
        }
      }
      #expect(try file.read().replay(with: DeskReducer.any, actions: deskActions).loans.first == "1")
    }
  #endif

  @Test func recordingStopsAtItsLimitAndFreesItsClosure() throws {
    struct Huge: StoreAction, Codable {
      func encode(to encoder: any Encoder) throws { try String(repeating: "x", count: 64 << 20).encode(to: encoder) }
    }
    let store = Store(with: Desk())
    let errors = Log<String>()
    weak var weakCanary: Canary?
    do {
      let canary = Canary()
      weakCanary = canary
      try store.record(to: file.url, actions: ["huge": Huge.self]) {
        withExtendedLifetime(canary) {}
        errors.add("\($0)")
      }
    }
    for action in [Ping(), Huge(), Ping()] as [any StoreAction] { store.dispatch(action: action) }
    #expect(errors.values.count == 1 && errors.values.joined().contains("64 MB") && weakCanary == nil)
    #expect(try file.read().count == 2)
  }

  @Test func aFileThatCannotBeUsedIsRefusedWithItsCause() throws {
    let store = Store(with: Desk())
    let link = try #require(URL(string: "notes:recording"))
    expectError("No such file") { try store.record(to: file.url.appending(path: "inner")) { _ in } }
    expectError("not a file URL") { try store.record(to: link) { _ in } }
    expectError("not a file URL") { try Recording(contentsOf: link) }
    expectError("No such file") { try file.read() }
    expectError("not a regular file") { try Recording(contentsOf: .temporaryDirectory) }
    expectError("empty") { try file.read("\n".utf8) }
    expectError("not a recording") { try file.read(#"{"format":"other","version":1}"#.utf8) }
    expectError("version 2", "Update") { try file.read(#"{"format":"remvvm-recording","version":2}"#.utf8) }
    expectError("header is damaged") { try file.read(#"{"format":"remvvm-recording","version":1}"#.utf8) }
    try FileHandle(forWritingTo: file.url).truncate(atOffset: (64 << 20) + 1)
    expectError("64 MB") { try file.read() }
  }

  @Test func aPipeIsNeitherReadNorWritten() throws {
    try #require(mkfifo(file.url.path, 0o600) == 0)
    expectError("not a regular file") { try file.read() }
    // Opening it to write succeeds only while it has a reader.
    let reader = open(file.url.path, O_RDONLY | O_NONBLOCK)
    defer { close(reader) }
    expectError("not a regular file") { try Store(with: Desk()).record(to: file.url) { _ in } }
  }

  @Test func damageBeforeTheEndIsRefusedByItsLine() throws {
    try file.record(loans)
    let text = try file.text
    var lines = text.split(separator: "\n")
    expectError("Line 8 is entry 1") { try file.read((text + lines[1]).utf8) }
    expectError("Line 8", #""id" is missing"#) { try file.read((text + lines[0]).utf8) }
    expectError("Line 2", #""phase" has a value"#) { try file.read(text.replacing("began", with: "begun").utf8) }
    expectError("Line 3", "loans[4]") { try file.read(text.replacing(#"["loans",0]"#, with: #"["loans",4]"#).utf8) }
    expectError("Line 3", "gone[0]") { try file.read(text.replacing(#"["loans",0]"#, with: #"["gone",0]"#).utf8) }
    expectError("Line 2", "keys") { try file.read(text.replacing(#"["title","days"]"#, with: #"["title"]"#).utf8) }
    lines[2].removeLast(5)
    expectError("Line 3 is damaged") { try file.read(lines.joined(separator: "\n").utf8) }
    lines.remove(at: 2)
    expectError("Line 3 is entry 3, but entry 2") { try file.read(lines.joined(separator: "\n").utf8) }
  }

  @Test func aRecordingThatAnEditorHasSavedReadsTheSame() throws {
    try file.record(loans)
    let recording = try file.read(("\u{FEFF}" + file.text.replacing("\n", with: " \r\n\r\n")).utf8)
    #expect(try !recording.isCutOff && recording.replay(with: DeskReducer.any, actions: deskActions).loans.count == 3)
  }
}

/// Makes writes past `size` fail, as on a full disk. It affects the whole process.
private func limitingFiles(to size: rlim_t, _ body: () -> Void) {
  #if canImport(Glibc)
    let resource = Int32(RLIMIT_FSIZE.rawValue)
  #else
    let resource = RLIMIT_FSIZE
  #endif
  var usual = rlimit()
  getrlimit(resource, &usual)
  var limit = rlimit(rlim_cur: size, rlim_max: usual.rlim_max)
  signal(SIGXFSZ, SIG_IGN)
  setrlimit(resource, &limit)
  body()
  setrlimit(resource, &usual)
}
