import Foundation
import ReMVVMInspector

let usage = """
  Usage: remvvm-inspect FILE [-o PAGE]

  Turns a recording into one self-contained HTML page, which only its owner can read, and prints the page's path.

    -o, --output PAGE   Where to write it. By default beside FILE, with the extension .html.
    -h, --help          Show this help.
  """

func printError(_ message: String) {
  FileHandle.standardError.write(Data("remvvm-inspect: \(message)\n".utf8))
}

func exitWithUsage(_ problem: String) -> Never {
  printError("\(problem)\n\n\(usage)")
  exit(2)
}

var arguments = CommandLine.arguments.dropFirst()
var files: [String] = []
var output: String?
while let argument = arguments.popFirst() {
  switch argument {
  case "-h", "--help":
    print(usage)
    exit(0)
  case "-o", "--output":
    guard let path = arguments.popFirst() else { exitWithUsage("\(argument) needs the path of the page.") }
    output = path
  case _ where argument.hasPrefix("-"):
    exitWithUsage("There is no option \(argument.debugDescription).")
  default:
    files.append(argument)
  }
}
guard files.count == 1 else { exitWithUsage("Give one recording.") }

let file = URL(filePath: files[0])
let page = output.map { URL(filePath: $0) } ?? file.deletingPathExtension().appendingPathExtension("html")
do {
  let recording = try Recording(contentsOf: file)
  guard page.absoluteURL.resolvingSymlinksInPath().path != file.absoluteURL.resolvingSymlinksInPath().path else {
    throw RecordingError(page, "The page would replace the recording. Name another with -o.")
  }
  let html = try Page(
    title: file.lastPathComponent, isCutOff: recording.isCutOff, header: recording.header, entries: recording.entries
  ).html()
  try PrivateFile(page).append(Data(html.utf8))
  if recording.isCutOff {
    printError("The recording is cut off. The page has the \(recording.count) actions before the cut.")
  }
  print(page.relativePath)
} catch {
  printError("\(error)")
  exit(1)
}
