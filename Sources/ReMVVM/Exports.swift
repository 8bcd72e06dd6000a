@_exported import ReMVVMLists
@_exported import ReMVVMSignals
@_exported import ReMVVMStore
