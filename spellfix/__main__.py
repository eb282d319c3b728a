from spellfix.cli import main

raise SystemExit(main())
