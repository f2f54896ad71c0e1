"""Starts the driver, which is a module because Python keeps no bytecode for a script."""

import harness_driver

harness_driver.main()
