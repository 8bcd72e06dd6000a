// Names from the original ReMVVM. None can be used: each makes the compiler say what to write instead.

extension ReMVVM where Base == Never {
  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// Where ReMVVM 1 declared `initialize(with:)`. It is a property because, for a nested type, the compiler would only
  /// report an error about `Base`.
  @available(*, unavailable, message: "Call `ReMVVM.initialize(with:)`.")
  public static var Config: ReMVVM<Never>.Type { ReMVVM<Never>.self }
}

extension ReMVVM {
  /// The earlier spelling of `viewModel(for:key:)`.
  @available(*, unavailable, renamed: "viewModel(for:key:)")
  public func viewModel<ViewModel>(for context: (any ViewModelContext)?, for key: String?) -> ViewModel? { nil }
}
