import Foundation
import StargazerTerminal

func show(_ text: String, on output: FileHandle = .standardOutput) {
  try? output.write(contentsOf: Data(text.utf8))
}

do {
  let options = try LaunchOptions(CommandLine.arguments.dropFirst())
  if options.wantsHelp {
    show(Terminal.text(of: ["Usage: stargazer [OPTIONS], then one command a line; try `help`."] + LaunchOptions.usage))
    exit(0)
  }
  let terminal = Terminal(try options.launch())
  let prompt = isatty(STDIN_FILENO) == 0 ? "" : "> "
  show("Stargazer. Type `help` for the commands.\n" + (await terminal.screen()) + prompt)
  // Everything has settled by now, so blocking the main actor holds nothing up.
  while let line = readLine(), let reply = await terminal.enter(line) { show(reply + prompt) }
} catch {
  show(Terminal.text(of: ["stargazer: \(error)"]), on: .standardError)
  exit(2)
}
