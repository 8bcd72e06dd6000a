extension Workload {
  /// Every workload, in the order of the table.
  static let all: [Workload] = [
    app,
    store,
    selections,
    entities,
    liveLists,
    outbox,
    reading,
    signals,
    persistence,
    database,
    largeLists,
    navigation,
    inspector,
    [appCompile],
  ].flatMap { $0 }
}
