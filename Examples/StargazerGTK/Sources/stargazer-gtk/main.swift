import Foundation
import GTKHost
import ReMVVM
import StargazerApp
import StargazerLaunch

func fail(_ reason: String, status: Int32) -> Never {
  try? FileHandle.standardError.write(contentsOf: Data("stargazer-gtk: \(reason)\n".utf8))
  exit(status)
}

func quit(_ app: Stargazer) {
  Task {
    let seen = app.navigator.state.alerts
    await app.flush()
    // The app tells of a failed save in an alert, which there is no time left to read.
    guard let alert = app.navigator.state.alerts.last(where: { !seen.contains($0) }) else { exit(0) }
    fail("\(alert.title). \(alert.message ?? "")", status: 1)
  }
}

// Nothing at this level may `await`: see `MainLoop.run()`.
do {
  let arguments = CommandLine.arguments.dropFirst()
  let isLink = { (argument: String) in argument.lowercased().hasPrefix("stargazer:") }
  let options = try LaunchOptions(arguments.filter { !isLink($0) })
  if options.wantsHelp {
    print(
      (["Usage: stargazer-gtk [OPTIONS] [stargazer://repositories/LANGUAGE]"] + LaunchOptions.usage).joined(
        separator: "\n"))
    exit(0)
  }

  try MainLoop.prepare(appName: "Stargazer", css: Screen.css)
  let app = try options.launch()
  for link in arguments.filter(isLink) { try app.open(link: link) }

  MainLoop.onInterrupt { quit(app) }
  let style = WindowStyle(title: "Stargazer", size: (720, 640))
  let host = WindowHost(navigator: app.navigator, views: Screen.table(), style: style) { quit(app) }
  withExtendedLifetime(host) { MainLoop.run() }
} catch {
  fail("\(error)", status: 2)
}
