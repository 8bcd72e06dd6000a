import Foundation

/// A message of eight fields, about 285 bytes as JSON.
struct Mail: Identifiable, Equatable, Codable {
  let id: Int
  var folder: Int
  var date: Double
  var sender: String
  var subject: String
  var preview: String
  var isRead: Bool
  var isFlagged = false

  /// Half are in the inbox, folder 0, and a third are unread. The dates are in no order.
  init(id: Int) {
    func word(_ place: Int) -> String { Message.words[Message.scramble(id * 8 + place) % Message.words.count] }
    self.id = id
    folder = id.isMultiple(of: 2) ? 0 : id % 10
    date = Message.date(id)
    sender = "sender\(Message.scramble(id) % 1_000)@example.com"
    subject = "About the \(word(0)) number \(100_000 + id)"
    preview =
      "Here is the \(word(1)) that you asked for last week. Let me know by Friday if it needs more work, or if we should just talk."
    isRead = !id.isMultiple(of: 3)
  }

  static func list(_ ids: Range<Int>) -> [Mail] { ids.map(Mail.init) }
}

/// `Mail` in the next version of its app.
struct PinnableMail: Identifiable, Equatable, Codable {
  var id = 0
  var folder = 0
  var date = 0.0
  var sender = ""
  var subject = ""
  var preview = ""
  var isRead = false
  var isFlagged = false
  var isPinned = false
}

/// A table with a column for each field of `Mail`, and the indexes that its screens need.
extension PlainDatabase {
  convenience init(mail: [Mail], in file: ScratchFile = ScratchFile()) {
    self.init(file)
    run(
      """
      CREATE TABLE mail (id INTEGER PRIMARY KEY, folder, date, sender, subject, preview, isRead, isFlagged);
      CREATE INDEX by_date ON mail (folder, date); CREATE INDEX unread ON mail (folder, isRead)
      """)
    insert(mail)
  }

  /// Returns how many were inserted.
  @discardableResult func insert(_ mail: [Mail]) -> Int {
    run("BEGIN")
    defer { run("COMMIT") }
    let insert = prepare("INSERT INTO mail VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
    return mail.reduce(0) {
      $0
        + insert.run(
          .integer($1.id), .integer($1.folder), .real($1.date), .text($1.sender), .text($1.subject), .text($1.preview),
          .integer($1.isRead ? 1 : 0), .integer($1.isFlagged ? 1 : 0))
    }
  }
}

extension Mail {
  init(_ row: PlainDatabase.Statement) {
    (id, folder, date) = (row.integer(0), row.integer(1), row.real(2))
    (sender, subject, preview) = (row.text(3), row.text(4), row.text(5))
    (isRead, isFlagged) = (row.integer(6) == 1, row.integer(7) == 1)
  }
}
