@_exported import ReMVVMPersistence
