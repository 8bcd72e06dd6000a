import ReMVVMInspector

struct Numbers {
  let list: [Int]
  let halves: [Int: [Int]]

  init(multiplesOf divisor: Int) {
    list = Array(stride(from: 0, to: 6000, by: divisor))
    halves = Dictionary(uniqueKeysWithValues: list.map { ($0, [$0 / 2, divisor]) })
  }
}

struct KeepMultiples: StoreAction { let divisor: Int }

enum NumbersReducer: Reducer {
  static func reduce(state: Numbers, with action: KeepMultiples) -> Numbers { Numbers(multiplesOf: action.divisor) }
}
