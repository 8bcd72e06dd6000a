// usage: jmap-driver URL FOLDER
// Mailroom with no views. Each line of input is a command as a JSON array, and each line of output the state after it.

import Foundation
import MailroomApp
import MailroomJMAP
import ReMVVMSync

struct Report: Encodable {
  /// For each folder, whether each subject has been read.
  let folders: [String: [String: Bool]]
  let pending: [String]
  let toasts: [String]
  let error: String?
}

struct BadCommand: Error {
  let words: [String]
}

@MainActor func perform(_ words: [String], in app: Mailroom) async throws {
  let mailbox = app.store.state.mailbox.value
  let ids = Set(mailbox.messages.filter { $0.subject == words.dropFirst().first }.map(\.id))
  func folder(_ name: String) throws -> Folder {
    guard let folder = mailbox.folders.first(where: { $0.name == name }) else { throw BadCommand(words: words) }
    return folder
  }
  switch words[0] {
  case "mark": app.store.dispatch(action: Edit.mark(ids, asRead: words[2] == "read"))
  case "move": app.store.dispatch(action: Edit.move(ids, to: try folder(words[2])))
  case "delete": app.store.dispatch(action: Edit.delete(ids))
  case "add": app.store.dispatch(action: AddFolder(name: words[1]))
  case "rename": app.store.dispatch(action: Edit.rename(try folder(words[1]), to: words[2]))
  case "send":
    var draft = Draft(id: UUID())
    draft.to = "billing@example.com"
    draft.subject = words[1]
    draft.body = "A test."
    app.store.dispatch(action: SendMail(draft: draft))
  case "undo": app.status.undo()
  case "flush": try await app.saved.flush()
  case "refresh": try? await app.outbox.refresh()
  case "look": break
  default: throw BadCommand(words: words)
  }
}

let app = Mailroom.jmap(try Login(url: CommandLine.arguments[1]), in: URL(filePath: CommandLine.arguments[2]))
var toasts: [String] = []
app.store.select(\.toast).subscribe(in: app.store.lifetime) { if let toast = $0 { toasts.append(toast.text) } }
await app.windows.start()

while let line = await Task.detached(operation: { readLine() }).value {
  try await perform(JSONDecoder().decode([String].self, from: Data(line.utf8)), in: app)
  let mailbox = app.store.state.mailbox
  let folders = mailbox.folders.map { folder in
    let messages = mailbox.messages.filter { $0.status.folderID == folder.id && !$0.status.isDeleted }
    return (folder.name, Dictionary(messages.map { ($0.subject, $0.status.isRead) }) { $1 })
  }
  let report = Report(
    folders: Dictionary(folders) { $1 }, pending: mailbox.changes.map(\.name), toasts: toasts,
    error: app.outbox.error.map { "\($0)" })
  try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(report) + Data("\n".utf8))
}
