"""A real browser and a real server. A test file here needs `pytestmark = pytest.mark.asyncio(loop_scope="session")`."""

import re
import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from gridhold_client.page_files import page_files
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from tests.page.browsers import CHROMIUM_FLAGS, DESKTOP, PHONE

PATIENCE_MS = 30_000


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    playwright = pytest.importorskip("playwright.async_api", reason="needs the extra called page")
    path = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs chromium on the PATH")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def serve():
    """Starts a server in this process, by default of the starter world. Takes any of its Settings."""
    async with AsyncExitStack() as stack:

        async def serve(world=None, **settings):
            usual = {"port": 0, "db": "sqlite://", "seed": 1, "page": page_files()}
            return await stack.enter_async_context(serving(Settings(world, **usual | settings)))

        serve.stop = stack.aclose  # all that it has started
        yield serve


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, serve):  # `serve`, so that the pages close before their servers do
    """Opens a link in a new profile. An error in the console, such as the policy's, fails the test unless allowed."""
    pages = []

    async def visit(link, *, phone=False, allow=None, **options):
        context = await browser.new_context(**(PHONE if phone else DESKTOP) | {"locale": "en-US"} | options)
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.problems = []
        pages.append(page)

        def note(problem):
            if not (allow and re.search(allow, problem)):
                page.problems.append(problem)

        context.on("console", lambda it: it.type == "error" and note(f"{it.text} ({it.location.get('url')})"))
        context.on("weberror", lambda it: note(it.error.stack or str(it.error)))
        await page.goto(link)
        return page

    yield visit
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        await page.context.close()
    assert not problems, "\n".join(problems)
