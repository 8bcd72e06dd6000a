import Foundation
import GTKHost
import MailroomApp
import MailroomJMAP
import MailroomViews

let usage = """
  Usage: mailroom [--data FOLDER] [--messages COUNT | --jmap URL] [mailroom://messages/ID]
    --data      Where the mail is kept. The default is Mailroom, in your folder for application data.
    --messages  How many samples a new mailbox starts with, up to 1000000. The default is 200.
    --jmap      A real mail server, in place of the samples. Put the credentials in JMAP_USER and JMAP_PASSWORD.
  """

func fail(_ reason: String) -> Never {
  try? FileHandle.standardError.write(contentsOf: Data("mailroom: \(reason)\n".utf8))
  exit(2)
}

var folder = FileManager.default.urls(for: .applicationSupportDirectory, in: .userDomainMask)[0].appending(
  path: "Mailroom")
var count = 200
var login: Login?
var link: URL?
var arguments = CommandLine.arguments.dropFirst()
while let argument = arguments.popFirst() {
  switch argument {
  case "--help":
    print(usage)
    exit(0)
  case "--data":
    guard let path = arguments.popFirst(), !path.isEmpty else { fail("--data needs a folder.") }
    folder = URL(filePath: path)
  case "--messages":
    guard let number = arguments.popFirst().flatMap({ Int($0) }), 0...1_000_000 ~= number else {
      fail("--messages needs a number from 0 to 1000000.")
    }
    count = number
  case "--jmap":
    do { login = try Login(url: arguments.popFirst() ?? "") } catch { fail("\(error)") }
  default:
    guard let url = URL(string: argument), url.scheme != nil else {
      fail("\(argument.debugDescription) is not an option or a link.\n\(usage)")
    }
    link = url
  }
}

// Nothing at this level may `await`: see `MainLoop.run()`.
let app = login.map { Mailroom.jmap($0, in: folder) } ?? Mailroom.sample(count: count, in: folder)

/// Exiting saves by itself. The flush is for the exit status.
func quit() {
  Task {
    do { try await app.saved.flush() } catch { fail("The latest changes were not saved. \(error)") }
    exit(0)
  }
}

do {
  let windows = try MailroomWindows(app, quit: quit)
  if let link { app.store.lifetime.run { await app.open(link) } }
  MainLoop.onInterrupt(quit)
  withExtendedLifetime(windows) { MainLoop.run() }
} catch {
  fail("\(error)")
}
