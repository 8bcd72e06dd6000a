import Foundation

/// The file format: a JSON object with the format's name, its version, the app's schema version and the slices.
enum StateFile {
  private static let format = "remvvm-state"
  private static let formatVersion = 1

  /// Joins slices that are encoded already, one to a line, so that one change does not encode them all again.
  static func data(slices: [String: Data], version: Int) throws -> Data {
    let head = #"{"format":"\#(format)","formatVersion":\#(formatVersion),"schemaVersion":\#(version),"slices":{"#
    var data = Data(head.utf8)
    for (index, (name, value)) in slices.sorted(by: { $0.key < $1.key }).enumerated() {
      data += Data((index == 0 ? "\n" : ",\n").utf8) + (try JSON.encode(name)) + Data(":".utf8)
      data.append(value)
    }
    data.append(Data("\n}}\n".utf8))
    return data
  }

  /// Checks the format and its version, and calls `body` with the slices, which are valid only during the call.
  static func read(_ data: Data, _ body: (inout SavedValues, _ version: Int) throws -> Void) throws {
    guard !data.isEmpty else { throw PersistenceFailure(.empty, "it is empty") }
    do {
      try JSON.read(data) { decoder in
        guard let file = try? decoder.container(keyedBy: JSON.Key.self),
          (try? file.decode(String.self, forKey: "format")) == format
        else { throw PersistenceFailure(.foreign, #"it is JSON, but not saved state: it lacks "format":"\#(format)""#) }

        let found = try version("formatVersion", in: file)
        guard found <= formatVersion else {
          throw PersistenceFailure(
            .newer, "it is in the newer format \(found), and this app reads format \(formatVersion)")
        }
        var values = SavedValues(try file.nestedContainer(keyedBy: JSON.Key.self, forKey: "slices"))
        try body(&values, version("schemaVersion", in: file))
      }
    } catch let error where !(error is PersistenceFailure) {
      throw PersistenceFailure(.damaged, "it is damaged or cut short", because: error)
    }
  }

  private static func version(_ key: JSON.Key, in file: KeyedDecodingContainer<JSON.Key>) throws -> Int {
    let version = try file.decode(Int.self, forKey: key)
    guard version >= 1 else {
      throw PersistenceFailure(.damaged, "its \(key.stringValue) is \(version), but versions start at 1")
    }
    return version
  }
}
