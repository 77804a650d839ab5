# MaBoSS's command line on Windows, where mabossgpu::install_cli() writes a batch file to start it.
quit(status = mabossgpu:::cli_main(commandArgs(trailingOnly = TRUE)))
