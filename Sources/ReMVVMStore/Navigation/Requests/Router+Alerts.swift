extension Router {
  /// Shows an alert, and waits for the user's choice.
  ///
  /// Alerts are shown one at a time, in order, and are removed when their screen closes. A duplicate of an alert that
  /// this screen has already queued is not shown. One about another `subject`, such as a row's id, is no duplicate.
  ///
  /// - Returns: The chosen button, or `nil` if the alert was removed without an answer.
  @discardableResult public func alert(
    _ title: String, message: String? = nil, buttons: [AlertButton] = [.ok],
    about subject: (any Hashable & Sendable)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> AlertButton? {
    let buttons = buttons.isEmpty ? [.ok] : buttons
    let answer = await ask(.alert, title, message, buttons, about: subject, at: CallSite(fileID, line))
    return answer.map { buttons[$0.button.index] }
  }

  /// Shows an alert with one button, and does not wait. It is queued and removed as other alerts are.
  public func alert(
    _ title: String, message: String? = nil, button: AlertButton = .ok, fileID: StaticString = #fileID,
    line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    send(.alert(request(.alert, title, message, [button], about: nil, at: site)), at: site)
  }

  /// Shows a dialog or an action sheet with a button for each value, and waits. It is queued and removed as alerts are.
  ///
  ///     let folder = await router.choose("Move to", among: folders, from: "move") { AlertButton($0.name) }
  ///
  /// - Parameters:
  ///   - title: The question.
  ///   - message: The text under it.
  ///   - values: The choices. Two may have the same title.
  ///   - anchor: The name of the view to point at.
  ///   - subject: Distinguishes it from another dialog with the same words, which otherwise counts as a double tap.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - button: Makes a value's button. Unless one of them cancels, ``AlertButton/cancel`` is added.
  /// - Returns: The chosen value, or `nil` if the dialog was cancelled or removed.
  public func choose<Value>(
    _ title: String, message: String? = nil, among values: some Sequence<Value>, from anchor: String? = nil,
    about subject: (any Hashable & Sendable)? = nil, fileID: StaticString = #fileID, line: UInt = #line,
    button: (Value) -> AlertButton
  ) async -> Value? {
    let values = Array(values)
    var buttons = values.map(button)
    if !buttons.contains(where: { $0.role == .cancel }) { buttons.append(.cancel) }
    let site = CallSite(fileID, line)
    let answer = await ask(.dialog(anchor: anchor), title, message, buttons, about: subject, at: site)
    return answer.flatMap { values.dropFirst($0.button.index).first }
  }

  /// Shows an alert with text fields, and waits. It is queued and removed as other alerts are.
  ///
  ///     let name = await router.prompt("Rename", fields: [AlertField("Name", text: folder.name)])?.first
  ///
  /// - Parameters:
  ///   - title: The question.
  ///   - message: The text under it.
  ///   - fields: The fields.
  ///   - confirm: The button that accepts the text.
  ///   - subject: Distinguishes it from another prompt with the same words, which otherwise counts as a double tap.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  /// - Returns: The text of each field as it was typed, or `nil` if the prompt was cancelled or removed.
  public func prompt(
    _ title: String, message: String? = nil, fields: [AlertField], confirm: AlertButton = .ok,
    about subject: (any Hashable & Sendable)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> [String]? {
    let site = CallSite(fileID, line)
    let answer = await ask(.prompt(fields), title, message, [.cancel, confirm], about: subject, at: site)
    return answer?.button.role == .cancel ? nil : answer?.texts
  }

  private func ask(
    _ kind: AlertRequest.Kind, _ title: String, _ message: String?, _ buttons: [AlertButton],
    about subject: (any Hashable & Sendable)?, at site: CallSite
  ) async -> AlertRequest.Answer? {
    await answer(to: .alert(request(kind, title, message, buttons, about: subject, at: site)), at: site)
  }

  private func request(
    _ kind: AlertRequest.Kind, _ title: String, _ message: String?, _ buttons: [AlertButton],
    about subject: (any Hashable & Sendable)?, at site: CallSite
  ) -> AlertRequest {
    var shown: [AlertRequest.Button] = []
    for (index, button) in buttons.enumerated() {
      // UIKit throws on a second cancel button.
      guard button.role != .cancel || !shown.contains(where: { $0.role == .cancel }) else {
        Misuse.report(
          "The alert \"\(title)\" has more than one cancel button, so only the first is shown.",
          remedy: "Give the others another role.", at: site)
        continue
      }
      // A dialog's choice is the app's data, even if it reads "OK".
      let isChoice = if case .dialog = kind { button.role != .cancel } else { false }
      let translation = isChoice ? nil : navigator?.routes.buttonTitles[button]
      shown.append(AlertRequest.Button(title: translation ?? button.title, role: button.role, index: index))
    }
    return AlertRequest(owner: id, title: title, message: message, buttons: shown, kind: kind, subject: subject)
  }
}
