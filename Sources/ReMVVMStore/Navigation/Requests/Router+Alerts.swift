extension Router {
  /// Shows an alert, and waits for the user's choice.
  ///
  /// Alerts are shown one at a time, in order, and are removed when their screen closes. A duplicate of an alert that
  /// this screen has already queued is not shown.
  ///
  /// - Returns: The chosen button, or `nil` if the alert was removed without an answer.
  @discardableResult
  public func alert(
    _ title: String, message: String? = nil, buttons: [AlertButton] = [.ok], fileID: StaticString = #fileID,
    line: UInt = #line
  ) async -> AlertButton? {
    await ask(title, message, buttons, about: nil, at: CallSite(fileID, line))
  }

  /// Shows an alert about `subject`, such as a row's id. It is no duplicate of one with the same words about another.
  @discardableResult
  public func alert(
    _ title: String, message: String? = nil, buttons: [AlertButton] = [.ok], about subject: some Hashable & Sendable,
    fileID: StaticString = #fileID, line: UInt = #line
  ) async -> AlertButton? {
    await ask(title, message, buttons, about: subject, at: CallSite(fileID, line))
  }

  /// Shows an alert with one button, and does not wait. It is queued and removed as other alerts are.
  public func alert(
    _ title: String, message: String? = nil, button: AlertButton = .ok, fileID: StaticString = #fileID,
    line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    send(.alert(request(title, message, [button], at: site)), at: site)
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
    for index in buttons.indices { buttons[index].choice = index }
    if !buttons.contains(where: { $0.role == .cancel }) { buttons.append(.cancel) }
    let chosen = await ask(title, message, buttons, about: subject, at: CallSite(fileID, line)) {
      ($0.isDialog, $0.anchor) = (true, anchor)
    }
    // Middleware may answer with a button of its own making.
    let index = chosen?.choice ?? buttons.firstIndex { $0.title == chosen?.title }
    return index.flatMap { values.dropFirst($0).first }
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
  /// - Returns: The text of each field as it was typed, or `nil` if the prompt was cancelled or removed. A host that has
  ///   no text fields gives the text that they start with.
  public func prompt(
    _ title: String, message: String? = nil, fields: [AlertField], confirm: AlertButton = .ok,
    about subject: (any Hashable & Sendable)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> [String]? {
    let chosen = await ask(title, message, [.cancel, confirm], about: subject, at: CallSite(fileID, line)) {
      $0.fields = fields
    }
    guard let chosen, chosen.role != .cancel else { return nil }
    let typed = chosen.input.texts ?? []
    return typed.prefix(fields.count) + fields.dropFirst(typed.count).map(\.text)
  }

  private func ask(
    _ title: String, _ message: String?, _ buttons: [AlertButton], about subject: (any Hashable & Sendable)?,
    at site: CallSite, configure: (inout AlertRequest) -> Void = { _ in }
  ) async -> AlertButton? {
    var request = request(title, message, buttons, at: site)
    request.subject = subject
    configure(&request)
    return await (answer(to: .alert(request), at: site) as AlertButton?).map(request.givenButton)
  }

  private func request(_ title: String, _ message: String?, _ buttons: [AlertButton], at site: CallSite) -> AlertRequest
  {
    AlertRequest(
      owner: id, title: title, message: message, buttons: buttons,
      translations: navigator?.routes.buttonTranslations ?? [:], at: site)
  }
}
