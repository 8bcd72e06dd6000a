import Foundation
import GTKHost
import MailroomApp
import MailroomViews

// Run by measure.sh, with a folder and "first" or "again".
let start = ContinuousClock.now
let app = Mailroom.sample(count: 100_000, in: URL(filePath: CommandLine.arguments[1]))
let session = Session(app: app, windows: try MailroomWindows(app) { exit(1) }, start: start)
Stalls.start()
Task {
  await (CommandLine.arguments[2] == "first" ? session.firstLaunch() : session.secondLaunch())
  try await app.flush()
  exit(0)
}
MainLoop.run()
