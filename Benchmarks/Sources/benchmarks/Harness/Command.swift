import Foundation

@main
@MainActor
enum Command {
  static let usage = """
    usage: benchmarks [--json] [--counts] [NAME...]   time the workloads whose names start with a NAME, or all
           benchmarks --list [NAME...]                print each one's name, operations per iteration and operations to count
           benchmarks --run NAME ITERATIONS           run one, untimed, for a profiler
           benchmarks --baseline NAME ITERATIONS      the same for its baseline
           benchmarks --bytes NAME                    print its memory for each observer or row, or what it writes
           benchmarks --baseline-bytes NAME           the same for its baseline

    --json prints one object a line. --counts reads lines of "NAME INSTRUCTIONS" from standard input.
    Benchmarks/instructions.sh counts instructions with callgrind and passes them in.
    """

  static func main() {
    do {
      try run(Array(CommandLine.arguments.dropFirst()))
    } catch {
      FileHandle.standardError.write(Data("\(error)\n".utf8))
      exit(1)
    }
  }

  static func run(_ arguments: [String]) throws {
    let options = Set(arguments.filter { $0.hasPrefix("-") })
    let names = arguments.filter { !$0.hasPrefix("-") }
    switch options {
    case ["--help"], ["-h"]:
      print(usage)
    case ["--list"]:
      for workload in try workloads(matching: names) {
        print(workload.name, workload.operations, workload.countedOperations)
      }
    case ["--run"], ["--baseline"]:
      guard names.count == 2, let iterations = Int(names[1]) else { throw Failure(usage) }
      let workload = try workload(named: names[0])
      guard let setUp = options == ["--run"] ? workload.library : workload.baseline else {
        throw Failure("\(workload.name) has no baseline.")
      }
      try workload.run(setUp(), iterations: iterations)
    case ["--bytes"] where names.count == 1:
      if let bytes = try workload(named: names[0]).bytes?() { print(bytes, terminator: "") }
    case ["--baseline-bytes"] where names.count == 1:
      if let bytes = try workload(named: names[0]).baselineBytes?() { print(bytes, terminator: "") }
    case _ where options.isSubset(of: ["--json", "--counts"]):
      let counts = options.contains("--counts") ? try readCounts() : [:]
      try report(on: workloads(matching: names), counts: counts, asJSON: options.contains("--json"))
    default:
      throw Failure(usage)
    }
  }

  static func report(on workloads: [Workload], counts: [String: Double], asJSON: Bool) throws {
    let figures = try zip(workloads, Workload.times(of: workloads)).map { workload, time in
      Figures(
        name: workload.name, nanoseconds: time.library, baselineNanoseconds: time.baseline,
        instructions: counts[workload.name], bytes: try workload.bytes == nil ? nil : bytes("--bytes", of: workload),
        baselineBytes: try workload.baselineBytes == nil ? nil : bytes("--baseline-bytes", of: workload),
        longestHold: workload.longestHold?())
    }
    if asJSON {
      for line in figures { print(try line.json()) }
    } else {
      print(table(of: workloads, figures: figures))
      if counts.isEmpty {
        print("\nBenchmarks/instructions.sh adds instruction counts, and judges the budgets on them.")
      }
    }
  }

  /// Measures in a new process, since memory that an earlier workload has freed would be reused unseen.
  static func bytes(_ option: String, of workload: Workload) throws -> Double? {
    let child = Process()
    let output = Pipe()
    child.executableURL = Bundle.main.executableURL
    child.arguments = [option, workload.name]
    child.standardOutput = output
    try child.run()
    let printed = output.fileHandleForReading.readDataToEndOfFile()
    child.waitUntilExit()
    guard child.terminationStatus == 0 else { throw Failure("Measuring the memory of \(workload.name) failed.") }
    return Double(String(decoding: printed, as: UTF8.self))
  }

  static func workload(named name: String) throws -> Workload {
    guard let workload = Workload.all.first(where: { $0.name == name }) else { throw unknown(name) }
    return workload
  }

  /// The workloads whose names start with one of the prefixes, and those that their budgets refer to.
  static func workloads(matching prefixes: [String]) throws -> [Workload] {
    var names: Set<String> = []
    for prefix in prefixes {
      let matches = Workload.all.filter { $0.name.hasPrefix(prefix) }
      if matches.isEmpty { throw unknown(prefix) }
      for match in matches { names.formUnion([match.name] + match.budgets.compactMap(\.reference)) }
    }
    return Workload.all.filter { prefixes.isEmpty || names.contains($0.name) }
  }

  static func readCounts() throws -> [String: Double] {
    var counts: [String: Double] = [:]
    while let line = readLine() {
      let fields = line.split(separator: " ")
      guard fields.count == 2, let count = Double(fields[1]) else {
        throw Failure("Expected \"NAME INSTRUCTIONS\", but read \"\(line)\".")
      }
      counts[String(fields[0])] = count
    }
    return counts
  }

  static func unknown(_ name: String) -> Failure {
    Failure("There is no workload \"\(name)\". There are: \(Workload.all.map(\.name).joined(separator: ", ")).")
  }
}
