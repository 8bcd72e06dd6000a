extension Draft {
  /// A field of the compose form.
  public enum Field: Sendable {
    case to, cc, subject, body
  }

  /// What must be corrected before the draft can be sent, by the field to show it under.
  var problems: [Field: String] {
    var problems: [Field: String] = [:]
    problems[.to] = toAddresses.isEmpty ? "Add a recipient." : malformedAddress(in: toAddresses)
    problems[.cc] = malformedAddress(in: ccAddresses) ?? repeatedAddress
    if subject.trimmed.isEmpty && body.trimmed.isEmpty { problems[.subject] = "Write a subject or a message." }
    return problems
  }

  private var repeatedAddress: String? {
    ccAddresses.first(where: toAddresses.contains).map { "\($0) is already in To." }
  }

  private func malformedAddress(in addresses: [String]) -> String? {
    addresses.first { $0.wholeMatch(of: /[^@\s]+@[^@\s]+\.[^@\s.]+/) == nil }.map { "\($0) is not an address." }
  }
}
