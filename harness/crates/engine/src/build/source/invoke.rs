//! Runs the compiler once: lays out its files, puts its command together, and collects what it reports.

use std::ffi::OsString;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::disk::suits_every_program;
use harness_base::text::decoded;
use harness_exec::Runner;
use harness_source::runtime::NODE_TYPES;
use harness_source::{is_cpp, with_standard_formats};

use super::DEPS;
use super::setup::SourceBuild;
use crate::build::gcc::{fitted_command, included_names};
use crate::build::header::{self, PrecompiledHeader, SuppliedHeader};
use crate::build::linking::{self, Linking};
use crate::build::reads::CompilerCall;
use crate::build::stage::{self, SourceCopy, StagedSources};
use crate::build::template::Placeholders;
use crate::build::tool::{GNU_MARK, Tool};
use crate::build::tool_family::ToolFamily;
use crate::build::{ascii_paths, bytecode, shared_libraries, testlib, warnings};
use crate::cache::Dependencies;

/// What may differ between the runs of the compiler for one source.
#[derive(Clone)]
pub struct CompileRequest<'a> {
    /// The compiler's command, with its placeholders.
    pub command: Vec<String>,
    /// The name of a copy to compile in the source's place.
    pub copy_name: Option<&'a Path>,
    pub wants_precompiled_header: bool,
}

/// What came of one run of the compiler.
pub struct Compilation {
    /// The compiler's messages, if it refused the source.
    pub refusal: Option<String>,
    /// What it read besides the source and its companions, or `None` if that is not known.
    pub dependencies: Option<Dependencies>,
    pub had_precompiled_header: bool,
}

impl SourceBuild<'_> {
    /// Compiles the source into the folder `products`, in the one way that `request` says.
    pub fn compile_once(
        &self,
        runner: &mut Runner,
        products: &Path,
        request: &CompileRequest<'_>,
    ) -> Result<Compilation> {
        let builder = self.builder;
        let language = &self.file.language;
        let limits = builder.compile_limits;

        let staged = self.stage_files(runner, products, request.copy_name)?;
        if language.compile.is_empty() {
            return Ok(Compilation {
                refusal: None,
                dependencies: Some(Dependencies::default()),
                had_precompiled_header: false,
            });
        }

        let compiler = self.compiler_of(&request.command);
        let family = compiler.map_or(ToolFamily::Other, |compiler| compiler.family);
        let command = match compiler {
            Some(compiler) => fitted_command(builder, runner, compiler, &request.command)?,
            None => request.command.clone(),
        };
        let supplied = self.supplied_header(family)?;
        let mut header = None;
        if request.wants_precompiled_header
            && let Some(compiler) = compiler
            && let Some(supplied) = &supplied
            && self.can_use_precompiled_header(compiler, &staged)
        {
            header =
                builder.headers.get(builder.cache, runner, compiler, &command, supplied, limits);
        }
        let had_precompiled_header = header.is_some();

        let mut includes = Vec::new();
        let mut readable = Vec::new();
        let mut header_flags = Vec::new();
        if let Some(header) = &header {
            match &header.clang_stub {
                Some(stub) => readable.extend(stub.parent()),
                None => includes.push(header.folder.clone()),
            }
            readable.push(header.folder.as_path());
            header_flags.extend(header.flags());
        }
        if let Some(supplied) = &supplied {
            readable.push(supplied.folder.as_path());
            header_flags.extend(supplied.flags());
        }
        includes.extend_from_slice(&self.includes);
        includes.extend_from_slice(&staged.includes);
        readable.push(products);

        let linking = match compiler {
            Some(compiler) => self.linking(runner, compiler, &command, products)?,
            None => None,
        };
        let support_object = linking.as_ref().and_then(|linking| linking.support.object.clone());
        readable.extend(support_object.as_deref().and_then(Path::parent));

        let values = self.compile_values(products, request, &staged, &includes)?;
        let mut words = self.compiler_words(&command, &values, compiler);
        words.extend(header_flags);
        let call = CompilerCall {
            family,
            words,
            folder: self.working_folder(&includes),
            source: &staged.source,
            linking,
            includes: &includes,
            rules_file: products.join(DEPS),
            is_self_contained: language.compile_is_self_contained,
            is_local: language.is_local,
            is_judges: language.is_judges,
            isolation: self.isolation(&readable),
        };
        let reported = call.run(runner, limits)?;
        if let Some(header) = &header
            && let Some(refusal) = &reported.run.refusal
            && header.is_blamed_in(refusal)
        {
            let request = CompileRequest { wants_precompiled_header: false, ..request.clone() };
            return self.compile_once(runner, products, &request);
        }

        let cache_folder = builder.cache.folder()?;
        let dependencies = reported
            .dependencies
            .map(|dependencies| self.dependencies_to_track(dependencies, header, cache_folder));
        self.store_warnings(&reported.run.stderr, &staged, products)?;
        let refusal = match reported.run.refusal {
            Some(messages) => Some(self.explain(&messages, &staged, products, &includes)?),
            None => None,
        };
        Ok(Compilation { refusal, dependencies, had_precompiled_header })
    }

    /// The header for a compiler of this family to fall back on. `None` unless it is GCC or Clang, and
    /// the source is in C++.
    fn supplied_header(&self, family: ToolFamily) -> Result<Option<SuppliedHeader>> {
        if family != ToolFamily::Gcc || !is_cpp(&self.file.language) {
            return Ok(None);
        }
        Ok(Some(SuppliedHeader::new(self.builder.cache)?))
    }

    /// GCC decides for itself whether the precompiled header suits a source. Clang puts it before the
    /// first line of every source that it is given, so that must be where the header belongs.
    fn can_use_precompiled_header(&self, compiler: &Tool, staged: &StagedSources) -> bool {
        if !compiler.is_clang() {
            return true;
        }
        if !staged.companions.is_empty() {
            return false;
        }
        // The driver of a function-style source begins with it.
        self.file.call.is_some()
            || (self.driver.is_none()
                && header::is_included_first(&String::from_utf8_lossy(&self.content)))
    }

    /// Writes the copy, the driver and the headers that the build needs into `products`. The modules of
    /// a Python driver are also compiled to bytecode.
    fn stage_files(
        &self,
        runner: &mut Runner,
        products: &Path,
        copy_name: Option<&Path>,
    ) -> Result<StagedSources> {
        let copy = match copy_name {
            Some(name) if self.needs_standard_formats => {
                Some(SourceCopy { name, content: with_standard_formats(&decoded(&self.content)?) })
            }
            Some(name) => Some(SourceCopy { name, content: decoded(&self.content)? }),
            None => None,
        };
        let staged = stage::stage(self.file, self.driver.as_ref(), copy, products)?;
        if let Some(driver) = &self.driver
            && let Some(runtime) = self.runtime()
        {
            // The first file is the main script, whose bytecode Python would not use.
            let modules: Vec<PathBuf> = driver
                .files
                .iter()
                .skip(1)
                .filter(|file| file.name.ends_with(".py"))
                .map(|file| products.join(stage::SOURCES).join(&file.name))
                .collect();
            bytecode::write(runner, runtime, &modules, self.builder.compile_limits)?;
        }
        Ok(staged)
    }

    /// The tool that a command's first word names.
    fn compiler_of(&self, command: &[String]) -> Option<&Tool> {
        if command[0] == "{runtime}" { self.runtime() } else { self.tool(&command[0]) }
    }

    /// The source's folder, if the compiler must work there because MinGW could not be given some path
    /// in full. Otherwise `None`, and the compiler works in a scratch folder.
    fn working_folder(&self, includes: &[PathBuf]) -> Option<&Path> {
        let would_garble_include =
            self.is_for_mingw() && !includes.iter().all(|include| suits_every_program(include));
        if self.compiler_would_garble_path() || would_garble_include {
            Some(self.folder())
        } else {
            None
        }
    }

    /// The values of the placeholders in the compiler's command.
    fn compile_values(
        &self,
        products: &Path,
        request: &CompileRequest<'_>,
        staged: &StagedSources,
        includes: &[PathBuf],
    ) -> Result<Placeholders> {
        let language = &self.file.language;
        let mut values = self
            .values_in(products)
            .with("source", &staged.source)
            .with_list("companions", &staged.companions)
            .with_list("includes", self.include_flags(includes));
        let is_copy_harness_choice = request.copy_name.is_some() && language.copy_as.is_none();
        if self.driver.is_some() || is_copy_harness_choice {
            // A compiler strips `{folder}` from the paths in a panic's message. Here a copy of the
            // source is compiled, so the folder to strip is the copy's.
            values = values.with("folder", staged.users_text.parent().unwrap_or(products));
        }
        if language.uses("node-types") {
            let declarations = products.join("node.d.ts");
            stage::write(&declarations, NODE_TYPES.as_bytes())?;
            values = values.with("node-types", declarations);
            // Node goes by the nearest `package.json`, which must not be one that lies above the cache.
            stage::write(&products.join("package.json"), b"{}")?;
        }
        Ok(values)
    }

    /// `-I` and a path, for each of these folders.
    fn include_flags(&self, includes: &[PathBuf]) -> Vec<OsString> {
        let working_folder = self.working_folder(includes);
        let mut flags = Vec::new();
        for include in includes {
            let path = match working_folder {
                Some(folder) => ascii_paths::from_folder(folder, include),
                None => include.clone(),
            };
            flags.push("-I".into());
            flags.push(path.into());
        }
        flags
    }

    /// The command with its placeholders filled in, and with the flags that the harness adds.
    fn compiler_words(
        &self,
        command: &[String],
        values: &Placeholders,
        compiler: Option<&Tool>,
    ) -> Vec<OsString> {
        let mut words = values.fill(command);
        if let Some(compiler) = compiler {
            words[0] = compiler.path.clone().into();
        }
        // MinGW then compiles a copy of the source, while working in the original's folder. `-iquote .`
        // lets the copy find the headers there.
        if self.compiler_would_garble_path() {
            words.extend(["-iquote".into(), ".".into()]);
        }
        // On Windows, a testlib validator insists on CRLF without this, and every input here has LF.
        if self.is_for_mingw() && self.mentions(testlib::NAME) {
            words.push("-DFOR_LINUX".into());
        }
        // GCC takes `lib.h.gch` for `lib.h` however old it is, unless it preprocesses in a step of its own.
        let is_gcc = compiler.is_some_and(|compiler| compiler.version.contains(GNU_MARK));
        if is_gcc && self.includes_precompiled_header() {
            words.push("-no-integrated-cpp".into());
        }
        let raised_limits = self.file.language.raised_limits;
        if is_gcc {
            words.extend(raised_limits.gcc.iter().map(OsString::from));
        } else if compiler.is_some_and(Tool::is_clang) {
            words.extend(raised_limits.clang.iter().map(OsString::from));
        }
        words
    }

    /// Whether the source names a header that the user has precompiled, as `gcc *.c *.h` does.
    fn includes_precompiled_header(&self) -> bool {
        let folders = iter::once(self.folder()).chain(self.includes.iter().map(PathBuf::as_path));
        let names = included_names(&String::from_utf8_lossy(&self.content));
        for folder in folders {
            for name in names.iter().filter(|name| !name.ends_with(header::NAME)) {
                if folder.join(name).with_added_extension("gch").exists() {
                    return true;
                }
            }
        }
        false
    }

    /// How the program of this command is to be linked. `None` if that is left to the command alone.
    fn linking<'a>(
        &self,
        runner: &mut Runner,
        compiler: &'a Tool,
        command: &[String],
        products: &'a Path,
    ) -> Result<Option<Linking<'a>>> {
        if !linking::links_a_program(compiler.family, command) {
            return Ok(None);
        }
        let support = self.builder.supports.get(self.builder, runner, compiler.family, command)?;
        // GCC's objects show whether they call the loader, but those of rustc are never seen.
        let needs_loader =
            compiler.family == ToolFamily::Rustc && shared_libraries::may_load_more(&self.content);
        let may_be_static = linking::allows_static(&self.file.language, command) && !needs_loader;
        Ok(Some(Linking { compiler, support, products, may_be_static }))
    }

    /// Turns what the compiler reported into what the build's snapshot must cover. The sources and the
    /// files in the cache are left out, because the build's key covers them already. The parts of the
    /// precompiled header are added, because GCC does not report them.
    fn dependencies_to_track(
        &self,
        reported: Dependencies,
        header: Option<PrecompiledHeader>,
        cache_folder: &Path,
    ) -> Dependencies {
        let mut dependencies = reported
            .without_paths_in(cache_folder)
            .without_files(self.source_paths())
            .with_relative_searches(self.folder());
        if let Some(header) = header {
            dependencies.merge(header.dependencies);
        }
        dependencies
    }

    /// Keeps the warnings about the user's file among the products, so that a reused build has them too.
    fn store_warnings(&self, stderr: &[u8], staged: &StagedSources, products: &Path) -> Result<()> {
        let source = self.file.path.as_path();
        let messages = String::from_utf8_lossy(stderr);
        let lines = warnings::about(source, &[source, &staged.users_text], &messages);
        if !lines.is_empty() {
            stage::write(&products.join(warnings::FILE), lines.join("\n").as_bytes())?;
        }
        Ok(())
    }
}
