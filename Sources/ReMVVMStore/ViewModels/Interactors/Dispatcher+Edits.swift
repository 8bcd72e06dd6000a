extension Dispatcher {
  /// Dispatches an action that carries a whole edited model, so that it undoes no other change.
  ///
  /// It is made from the model as it is when its turn comes, and made again if that has changed while middleware held it.
  func dispatch<Model>(
    editOf model: CurrentValue<Model>, at site: CallSite, _ makeAction: @escaping @MainActor (Model) -> any StoreAction
  ) {
    guard let store else { return options.send(makeAction(model.untrackedValue), at: site) }
    store.pipeline.enqueue(at: site) { [options] pipeline in
      var base = model.untrackedValue
      var made = makeAction(base)
      pipeline.start(made, at: site, owner: options.owner, animator: options.animator)?.onResume { held in
        guard !StoredValues.areSame(exchange(&base, with: model.untrackedValue), base) else { return nil }
        if StoredValues.areSame(made, held) {
          made = makeAction(base)
          return made
        }
        if type(of: held) == type(of: made) {
          Misuse.report(
            "Middleware delayed and replaced a \(type(of: made)), and the model changed meanwhile, so it may undo that.",
            remedy: "Pass on the action as it is, or one that names only what it changes.", at: site)
        }
        return nil
      }
    }
  }
}
