from redolent.cli import main

main()
