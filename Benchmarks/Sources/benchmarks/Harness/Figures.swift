import Foundation

/// What one operation of a workload cost.
struct Figures: Encodable {
  let name: String
  let nanoseconds: Double
  let baselineNanoseconds: Double?
  let instructions: Double?
  let bytes: Double?
  let baselineBytes: Double?
  let longestHold: Double?

  enum CodingKeys: String, CodingKey {
    case name
    case nanoseconds = "ns"
    case baselineNanoseconds = "baseline_ns"
    case instructions
    case bytes
    case baselineBytes = "baseline_bytes"
    case longestHold = "longest_hold_ns"
  }

  func json() throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(decoding: try encoder.encode(self), as: UTF8.self)
  }
}

@MainActor
func table(of workloads: [Workload], figures all: [Figures]) -> String {
  func line(_ name: String, _ numbers: [String], _ budget: String) -> String {
    let columns = numbers.map { String(repeating: " ", count: max(1, 14 - $0.count)) + $0 }
    return name.padding(toLength: 18, withPad: " ", startingAt: 0) + columns.joined() + "  " + budget
  }
  let lines = zip(workloads, all).map { workload, figures in
    let times = [figures.nanoseconds, figures.baselineNanoseconds].map { $0.map { String(format: "%.1f", $0) } ?? "" }
    let counts = [figures.instructions, figures.bytes].map { $0.map { String(format: "%.0f", $0) } ?? "-" }
    let verdicts = workload.budgets.map { $0.verdict(on: figures, among: all) }
    let hold = figures.longestHold.map { [String(format: "holds the main actor for %.1f ms", $0 / 1e6)] } ?? []
    return line(figures.name, times + counts, (verdicts + hold).joined(separator: "; "))
  }
  return ([line("workload", ["ns", "baseline ns", "instructions", "bytes each"], "budget")] + lines).joined(
    separator: "\n")
}

func short(_ number: Double) -> String { String(format: "%g", number) }
