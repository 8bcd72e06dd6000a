@_exported import ReMVVMSignals
