/// A limit on what one operation of a workload may cost.
enum Budget {
  case instructions(atMost: Int)
  /// A multiple of another workload's instructions.
  case instructionRatio(Double, of: String)
  /// A multiple of another workload's time.
  case timeRatio(Double, of: String)
  case baselineTimes(Double)
  case baselineDividedBy(Double)
  /// A limit on the workload's `bytes`.
  case bytes(atMost: Int)
  /// A multiple of another workload's `bytes`.
  case byteRatio(Double, of: String)
  case baselineBytesTimes(Double)

  /// The other workload that must be measured to judge this budget.
  var reference: String? {
    switch self {
    case .instructionRatio(_, let name), .timeRatio(_, let name), .byteRatio(_, let name): name
    case .instructions, .baselineTimes, .baselineDividedBy, .bytes, .baselineBytesTimes: nil
    }
  }

  /// States the budget, and whether it was met.
  func verdict(on figures: Figures, among all: [Figures]) -> String {
    let other = all.first { $0.name == reference }
    let (statement, cost, limit): (String, Double?, Double?) =
      switch self {
      case .instructions(let limit):
        ("\(limit) instr.", figures.instructions, Double(limit))
      case .instructionRatio(let ratio, let name):
        ("\(short(ratio)) × \(name) in instr.", figures.instructions, other?.instructions.map { $0 * ratio })
      case .timeRatio(let ratio, let name):
        ("\(short(ratio)) × \(name)", figures.nanoseconds, other.map { $0.nanoseconds * ratio })
      case .baselineTimes(let ratio):
        ("baseline × \(short(ratio))", figures.nanoseconds, figures.baselineNanoseconds.map { $0 * ratio })
      case .baselineDividedBy(let ratio):
        ("baseline ÷ \(short(ratio))", figures.nanoseconds, figures.baselineNanoseconds.map { $0 / ratio })
      case .bytes(let limit):
        ("\(limit) bytes", figures.bytes, Double(limit))
      case .baselineBytesTimes(let ratio):
        ("baseline × \(short(ratio)) in bytes", figures.bytes, figures.baselineBytes.map { $0 * ratio })
      case .byteRatio(let ratio, let name):
        ("\(short(ratio)) × \(name) in bytes", figures.bytes, other?.bytes.map { $0 * ratio })
      }
    guard let cost, let limit else { return "\(statement): not counted" }
    return "\(statement): \(cost <= limit ? "met" : "missed"), \(Int((100 * cost / limit).rounded(.up)))% used"
  }
}
