// Names from the original ReMVVM. None can be used: each makes the compiler say what to write instead.

extension ReMVVM where Base == Never {
  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// ReMVVM 1's home of `initialize(with:)`. As a nested type, it would only get an error about `Base`.
  @available(*, unavailable, message: "Call `ReMVVM.initialize(with:)`.")
  public static var Config: ReMVVM<Never>.Type { ReMVVM<Never>.self }
}

extension ReMVVM {
  /// The earlier spelling of `viewModel(for:key:)`.
  @available(*, unavailable, renamed: "viewModel(for:key:)")
  public func viewModel<ViewModel>(for context: (any ViewModelContext)?, for key: String?) -> ViewModel? { nil }
}
