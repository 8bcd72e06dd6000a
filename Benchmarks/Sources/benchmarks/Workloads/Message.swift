/// A row of a mail app's list.
struct Message: Identifiable, Equatable, Codable {
  static let trash = 0
  static let day = 86_400.0
  static let dayCount = 1_000
  static let words = ["invoice", "meeting", "holiday", "release", "receipt", "welcome", "summary", "request"]

  let id: Int
  var folder: Int
  var date: Double
  /// Thirty characters, so it is on the heap.
  var subject: String
  var isFlagged = false

  /// A tenth are in the trash, and the dates are in no order.
  static func list(_ count: Int) -> [Message] {
    (0..<count).map { id in
      let subject = "About the \(words[scramble(id) / 7 % words.count]) number \(100_000 + id)"
      return Message(id: id, folder: id % 10, date: date(id), subject: String(subject.prefix(30)))
    }
  }

  static func date(_ seed: Int) -> Double { Double(scramble(seed) % (dayCount * Int(day))) }

  static func scramble(_ number: Int) -> Int {
    let mixed = UInt64(number + 1) &* 0x9E37_79B9_7F4A_7C15
    return Int(((mixed ^ (mixed >> 29)) &* 0xBF58_476D_1CE4_E5B9) >> 20)
  }
}
