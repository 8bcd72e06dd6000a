import ReMVVMSearch
import TestSupport
import Testing

private struct Line: Identifiable, Equatable {
  let id: Int
  var text: String
}

@MainActor struct SearchTests {
  private func finds(_ query: String, in text: String) -> Bool {
    !ValueSignal<Entities<Line>>([Line(id: 0, text: text)]).searchRows(for: ValueSignal(query), in: \.text).value
      .isEmpty
  }

  @Test(arguments: [
    ("cafe", "CAFÉ"), ("caf\u{E9}", "cafe\u{301}"), ("strasse", "Straße"), ("ＡＢＣ１", "abc1"), ("ｶﾞｽ", "ガス"),
    ("lodz", "Łódź"), ("coeur", "CŒUR"), ("1-2", "1–2"),
    ("istanbul", "İstanbul"), ("οδος", "ΟΔΌΣ"), ("ежик", "Ёжик"), ("viet", "Việt"), ("it’s", "it's"),
    ("office", "oﬃce"),
    ("cooperate", "co\u{AD}operate"), ("❤", "❤️"), ("한", "\u{1112}\u{1161}\u{11AB}"), ("שלום", "שָׁלוֹם"),
  ])
  func spellingsThatPeopleCallTheSameFindEachOther(one: String, other: String) {
    #expect(finds(one, in: other) && finds(other, in: one))
  }

  @Test(arguments: ["", " \n", "voice", " 12\u{A0}INV\t", "inv inv", "(a.*)", "\0inv"])
  func everyWordIsFoundAnywhereInAnyOrder(query: String) {
    #expect(finds(query, in: "Invoice\0 123 (a.*)"))
  }

  @Test(arguments: ["invoice 124", "invoice123", ".+", "ガ"]) func oneMissingWordIsEnoughToLeaveARowOut(query: String) {
    #expect(!finds(query, in: "Invoice 123 カ"))
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func typingDeletingAndEditingAgreeWithAnArray(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    func text(_ count: Int) -> String { String((0..<count).compactMap { _ in "abc ".randomElement(using: &random) }) }
    let (lines, query) = (ValueSignal(Entities((0..<40).map { Line(id: $0, text: text($0)) })), ValueSignal(""))
    let found = lines.searchRows(for: query, in: \.text)
    for _ in 0..<300 {
      switch Int.random(in: 0..<6, using: &random) {
      case 0: lines.value[.random(in: 0..<40, using: &random)].text = text(.random(in: 0..<40, using: &random))
      case 1: query.value = String(query.value.dropLast())
      case 2: query.value = text(2)
      default: query.value += text(1)
      }
      let words = query.value.split(separator: " ")
      #expect(Array(found.value) == lines.value.filter { line in words.allSatisfy { line.text.contains($0) } })
    }
  }

  @Test func aNewQueryReadsNoRowAndAnEditReadsOne() {
    let (lines, query) = (ValueSignal(Entities((0..<100).map { Line(id: $0, text: "n\($0)") })), ValueSignal(""))
    let calls = Calls()
    let found = lines.searchRows(for: query) { calls.counting($0.text) }
    query.value = "n7"
    #expect(found.value.count == 11 && calls.count == 100)
    lines.value[id: 0]?.text = "N7"
    #expect(found.value.first?.id == 0 && calls.count == 101)
  }

  @Test func aLongListAgreesWithAnArrayThroughEditsAtOneSpot() {
    var random = SeededRandom(seed: 1)
    let (lines, query) = (ValueSignal(Entities((0..<1_500).map { Line(id: $0, text: "\($0)") })), ValueSignal("1"))
    let found = lines.searchRows(for: query, in: \.text)
    for step in 1...40 {
      for id in step * 2_000..<step * 2_000 + 30 {
        lines.value.insert(Line(id: id, text: id.isMultiple(of: 9) ? "" : "\(id)"), at: 700)
        if step > 20 { lines.value.removeFirst() }
      }
      if step.isMultiple(of: 2) { query.value = "\(Int.random(in: 0..<30, using: &random))" }
      #expect(Array(found.value) == lines.value.filter { $0.text.contains(query.value) })
    }
  }
}
