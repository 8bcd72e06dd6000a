// usage: jmap-driver URL FOLDER POLL_MILLISECONDS
// Mailroom with no views. Each line of input is a command as a JSON array, and each line of output the state after it.

import Foundation
import MailroomApp
import MailroomJMAP
import ReMVVMSync

struct Report: Encodable {
  /// For each folder, whether each subject has been read.
  let folders: [String: [String: Bool]]
  let unread: [String: Int]
  /// The subjects in the open list.
  let list: [String]?
  let message: String?
  let pending: [String]
  let toasts: [String]
  let error: String?
}

struct BadCommand: Error {
  let words: [String]
}

extension Mailroom {
  func top<Model>(_ type: Model.Type) -> Model? { windows.front?.top.viewModel as? Model }
}

extension MailPager {
  func loadAll() async {
    await refresh()?.wait()
    while status.value.error == nil, let page = loadMore() { await page.wait() }
  }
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
  case "refresh":
    try? await app.outbox.refresh()
    for folder in app.store.state.mailbox.folders {
      let lifetime = Lifetime()
      await app.paged?.pager(of: folder.id, at: nil, in: lifetime).loadAll()
      lifetime.end()
    }
  case "open": app.top(FoldersModel.self)?.open(try folder(words[1]).id)
  case "link": await app.open(URL(string: "mailroom://server")!.appending(path: words[1]))  // Safe: it is a literal.
  case "back": app.windows.front?.top.router.close()
  case "show": for id in ids { app.top(MessageListModel.self)?.didShow(id) }
  case "pull": await app.top(MessageListModel.self)?.refresh()
  case "look": break
  default: throw BadCommand(words: words)
  }
}

let app = Mailroom.jmap(
  try Login(url: CommandLine.arguments[1]), in: URL(filePath: CommandLine.arguments[2]),
  pollInterval: .milliseconds(Int(CommandLine.arguments[3]) ?? 0))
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
    folders: Dictionary(folders) { $1 },
    unread: Dictionary(mailbox.folders.map { ($0.name, $0.unreadCount ?? 0) }) { $1 },
    list: app.top(MessageListModel.self).flatMap { $0.isLoading ? nil : $0.rows.value.map(\.subject) },
    message: app.top(MessageModel.self)?.message?.subject, pending: mailbox.changes.map(\.name), toasts: toasts,
    error: app.outbox.error.map { "\($0)" })
  try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(report) + Data("\n".utf8))
}
