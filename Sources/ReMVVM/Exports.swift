@_exported import ReMVVMBase
@_exported import ReMVVMLists
@_exported import ReMVVMNavigation
@_exported import ReMVVMSignals
@_exported import ReMVVMStore
@_exported import ReMVVMViewModels
