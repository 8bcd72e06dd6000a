import Foundation

/// The file format: a JSON object with the format's name, its version, the app's schema version and the slices.
package enum StateFile {
  private static let format: String = "remvvm-state"
  private static let formatVersion: Int = 1

  /// Joins slices that are encoded already, one to a line.
  package static func data(of contents: Contents) throws -> Data {
    let versions = #""formatVersion":\#(formatVersion),"schemaVersion":\#(contents.version)"#
    var data = Data(#"{"format":"\#(format)",\#(versions),"slices":{"#.utf8)
    for (index, (name, slice)) in contents.slices.sorted(by: { $0.key < $1.key }).enumerated() {
      data += Data((index == 0 ? "\n" : ",\n").utf8) + (try JSON.encode(name)) + Data(":".utf8)
      data.append(slice.json)
    }
    data.append(Data("\n}}\n".utf8))
    return data
  }

  /// Checks the format and its version, and splits the file into slices. It decodes none of them.
  package static func contents(of data: Data) throws -> Contents {
    guard !data.isEmpty else { throw PersistenceFailure(.empty, "it is empty") }
    guard !data.starts(with: "SQLite format 3".utf8) else {
      throw PersistenceFailure(.storage, "it is an SQLite database, which needs `SQLiteStorage`")
    }
    let (outline, values) = JSONParts.outline(of: data, depth: 2)
    do {
      return try JSON.read(outline) { decoder in
        guard let file = try? decoder.container(keyedBy: JSON.Key.self),
          (try? file.decode(String.self, forKey: "format")) == format
        else { throw PersistenceFailure(.foreign, #"it is JSON, but not saved state: it lacks "format":"\#(format)""#) }

        let found = try version("formatVersion", in: file)
        guard found <= formatVersion else { throw PersistenceFailure.newerFormat(found, than: formatVersion) }
        let slices = try file.decode([String: Int].self, forKey: "slices")
        guard slices.values.allSatisfy(values.indices.contains) else {
          throw PersistenceFailure(.damaged, "its slices cannot be told apart")
        }
        return Contents(
          version: try version("schemaVersion", in: file),
          slices: slices.mapValues { StoredSlice(json: values[$0]) })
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
