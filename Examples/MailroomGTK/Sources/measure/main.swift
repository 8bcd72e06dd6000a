import Foundation
import GTKHost
import MailroomApp
import MailroomViews

// Run with a folder and a mode: "first" or "again" by measure.sh, and "leaks" by test.sh.
let start = ContinuousClock.now
let folder = URL(filePath: CommandLine.arguments[1])
let mode = CommandLine.arguments[2]
let app = Mailroom.sample(count: mode == "leaks" ? 200 : 100_000, in: folder)
let session = Session(app: app, windows: try MailroomWindows(app) { exit(1) }, start: start)
Stalls.start()
Task {
  switch mode {
  case "first": await session.firstLaunch()
  case "again": await session.secondLaunch()
  default: await session.checkForLeaks()
  }
  try await app.saved.flush()
  exit(0)
}
MainLoop.run()
