import ReMVVM

// Plain model types: neither `Sendable` nor isolated by hand.
private enum Kind { case food, travel }

private struct Expense: Identifiable, Hashable {
  let id: Int
  var kind: Kind
  var amount: Int
  var payerID: Int
  var isPaid = true

  var line: Line { Line(id: id, kind: kind, text: "\(amount)") }
}

private struct Payer: Identifiable, Equatable {
  let id: Int
  var name: String
}

private struct Line: Identifiable, Equatable {
  let id: Int
  let kind: Kind
  let text: String
}

private struct Limit: Equatable { var amount: Int }

@MainActor func listsTour() {
  let lifetime = Lifetime()
  defer { lifetime.end() }
  let expenses = ValueSignal<Entities<Expense>>([
    Expense(id: 1, kind: .food, amount: 5, payerID: 1), Expense(id: 2, kind: .travel, amount: 20, payerID: 2),
  ])
  let payers = ValueSignal<Entities<Payer>>([Payer(id: 1, name: "A")])
  let limit = ValueSignal(Limit(amount: 0))

  let sections =
    expenses
    .filterRows(\.isPaid)
    .sortRows { $0.amount > $1.amount }
    .filterRows(by: limit) { $0.amount > $1.amount }
    .firstRows(10)
    .joinRows(payers, on: \.payerID) { Line(id: $0.id, kind: $0.kind, text: "\($1?.name ?? "?") \($0.amount)") }
    .groupRows(\.kind)
  var removedSections: [Int] = []
  sections.sectionChanges().subscribe(in: lifetime) { removedSections += $1.sections.removals }
  let lines = expenses.mapRows(\.line)
  let counts = expenses.countRows(\.kind)
  let total = expenses.sumRows(\.amount)
  let spending = expenses.sumRows(per: \.kind, of: \.amount)

  precondition(sections.value.map { $0.rows.map(\.text) } == [["? 20"], ["A 5"]])
  precondition(lines.value.map(\.text) == ["5", "20"])
  limit.value.amount = 10
  expenses.value[0].kind = .travel
  precondition(removedSections == [1] && counts.value == [.travel: 2] && spending.value == [.travel: total.value])
}
