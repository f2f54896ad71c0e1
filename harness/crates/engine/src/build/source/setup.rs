//! Gathers what one attempt at building a source needs: its content, its driver, the folders of its
//! headers and the values of its placeholders.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use harness_base::disk::suits_every_program;
use harness_base::text::{decoded, display_path, name_of};
use harness_exec::Isolation;
use harness_model::{Call, SourceFile};
use harness_source::{DriverFiles, java_classes, with_standard_formats};

use super::{BINARY, DEPS};
use crate::build::template::Placeholders;
use crate::build::tool::Tool;
use crate::build::tool_family::ToolFamily;
use crate::build::{Builder, Profile, grader, library_path, stage, testlib};

/// A compiler or a runtime, with the name that the source's row calls it by.
#[derive(Hash)]
pub struct NamedTool<'a> {
    pub name: &'a str,
    pub tool: Tool,
}

/// One attempt at building a source, with the content that it had when the attempt began.
pub struct SourceBuild<'a> {
    pub builder: &'a Builder<'a>,
    pub file: &'a SourceFile,
    pub profile: Profile,
    pub tools: &'a [NamedTool<'a>],
    /// The time just before anything was read.
    pub started: SystemTime,
    /// The bytes of the source's file.
    pub content: Vec<u8>,
    /// Whether the source has a format such as `%I64d`, which its site's C library knows and this
    /// system's does not. A copy with `%lld` is then compiled in its place.
    pub needs_standard_formats: bool,
    /// The values of those placeholders that do not depend on where the compiler's products go.
    pub values: Placeholders,
    /// The folders in which the compiler is to look for headers.
    pub includes: Vec<PathBuf>,
    /// The files that hold the entry point, if the source has none: a driver's, or a grader's.
    pub driver: Option<DriverFiles>,
}

impl<'a> SourceBuild<'a> {
    /// Reads the source, and works out the rest from it.
    pub fn new(
        builder: &'a Builder<'a>,
        file: &'a SourceFile,
        profile: Profile,
        tools: &'a [NamedTool<'a>],
    ) -> Result<Self> {
        let started = SystemTime::now();
        let content = stage::read(&file.path)?;
        let needs_standard_formats = file.language.has_windows_formats
            && !cfg!(windows)
            && with_standard_formats(&content) != content;
        let mut build = Self {
            builder,
            file,
            profile,
            tools,
            started,
            content,
            needs_standard_formats,
            values: Placeholders::default(),
            includes: Vec::new(),
            driver: None,
        };
        build.values = build.values_from_source()?;
        build.includes = build.include_folders();
        build.driver = build.entry_point_files()?;
        if let Some(driver) = &build.driver {
            build.values = build.values.with_list("main-class", &driver.main_class);
        }
        Ok(build)
    }

    fn values_from_source(&self) -> Result<Placeholders> {
        let language = &self.file.language;
        let mut values =
            Placeholders::default().with("source", &self.file.path).with("folder", self.folder());
        if let Some(runtime) = self.runtime() {
            values = values.with("runtime", &runtime.path);
        }
        if language.uses("class") || language.uses("main-class") {
            let classes = java_classes(&self.text()?);
            values = values
                .with("class", classes.public.as_deref().unwrap_or("Main"))
                .with("main-class", classes.main);
        }
        Ok(values)
    }

    /// The folders to look for headers in, in the order in which they are searched.
    fn include_folders(&self) -> Vec<PathBuf> {
        let source_folder = self.folder();
        let mut folders = Vec::new();
        if self.file.call.is_none()
            && let Some(grader) = &self.file.grader
        {
            let grader_folder = grader.path.parent().unwrap_or(source_folder);
            folders.push(source_folder.to_owned());
            folders.push(grader_folder.to_owned());
        }
        if self.mentions(testlib::NAME)
            && let Some(testlib_folder) = testlib::nearest_folder(source_folder)
        {
            folders.push(testlib_folder);
        }
        folders.extend_from_slice(&self.file.includes);
        // A copy of the source, such as a driver compiles, must still find the headers beside the original.
        let is_copied = self.file.call.is_some() || self.needs_standard_formats;
        if is_copied && self.mentions("#include \"") {
            folders.push(source_folder.to_owned());
        }
        folders
    }

    /// The files of the source's driver or grader, if it has either.
    fn entry_point_files(&self) -> Result<Option<DriverFiles>> {
        if let Some(call) = &self.file.call {
            return Ok(Some(self.driver_files(call)?));
        }
        match &self.file.grader {
            Some(grader) => Ok(Some(grader::files(self.file, grader)?)),
            None => Ok(None),
        }
    }

    fn driver_files(&self, call: &Call) -> Result<DriverFiles> {
        let language = &self.file.language;
        let text = self.text()?;
        let mut driver = harness_source::driver_files(language, call, &self.file_name(), &text)
            .with_context(|| display_path(&self.file.path))?;
        driver.files.extend(grader::copies_of_companions(self.file)?);
        Ok(driver)
    }

    /// The source's content, decoded.
    fn text(&self) -> Result<String> {
        let bytes = decoded(&self.content)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether this text occurs anywhere in the source.
    pub fn mentions(&self, text: &str) -> bool {
        memchr::memmem::find(&self.content, text.as_bytes()).is_some()
    }

    /// The source's folder.
    pub fn folder(&self) -> &Path {
        self.file.folder()
    }

    /// The source's name, without its folder.
    pub fn file_name(&self) -> String {
        name_of(self.file.path.file_name().unwrap_or_default())
    }

    /// The source's companions, and the source itself.
    pub fn source_paths(&self) -> impl Iterator<Item = &Path> {
        self.file.companions.iter().chain([&self.file.path]).map(PathBuf::as_path)
    }

    /// The tool that the row calls by this name.
    pub fn tool(&self, name: &str) -> Option<&Tool> {
        let named = self.tools.iter().find(|named| named.name == name)?;
        Some(&named.tool)
    }

    /// The tool that runs the program. `None` if the program is a binary.
    pub fn runtime(&self) -> Option<&Tool> {
        self.tool(self.file.language.runtime()?)
    }

    /// Whether the compiler is GCC or Clang on Windows.
    pub fn is_for_mingw(&self) -> bool {
        let compiler = self.file.language.compile.first().and_then(|name| self.tool(name));
        cfg!(windows) && compiler.is_some_and(|compiler| compiler.family == ToolFamily::Gcc)
    }

    /// Whether the source's path has letters that [would not reach](crate::build::ascii_paths) the
    /// compiler intact.
    pub fn compiler_would_garble_path(&self) -> bool {
        self.is_for_mingw() && !suits_every_program(&self.file.path)
    }

    /// The values of all the placeholders, for a build whose products are in this folder.
    pub fn values_in(&self, products: &Path) -> Placeholders {
        self.values
            .clone()
            .with("build", products)
            .with("binary", products.join(BINARY))
            .with("deps", products.join(DEPS))
    }

    /// `words`, followed under `--debug` by `debug_words`.
    pub fn extended_if_debug(&self, words: &[String], debug_words: &[String]) -> Vec<String> {
        let mut all = words.to_vec();
        if self.profile == Profile::Debug {
            all.extend_from_slice(debug_words);
        }
        all
    }

    /// The source's isolation, if it has any, with these folders and its own left readable.
    pub fn isolation(&self, readable: &[&Path]) -> Option<Isolation> {
        let mut isolation = self.file.isolation.clone()?;
        isolation.readable.extend(readable.iter().map(|folder| folder.to_path_buf()));
        isolation.readable.push(self.folder().to_owned());
        library_path::allow_libraries(&mut isolation);
        Some(isolation)
    }
}
