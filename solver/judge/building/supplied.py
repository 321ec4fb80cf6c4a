"""Files that a student's own tools would have supplied."""

_STANDARD_HEADERS = """
    algorithm any array bit bitset cassert cctype cfloat charconv chrono cinttypes climits cmath
    complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception forward_list
    fstream functional initializer_list iomanip iostream iterator limits list map memory numeric
    optional queue random ranges regex set span sstream stack stdexcept string string_view tuple
    type_traits unordered_map unordered_set utility valarray variant vector
"""

HEADERS = {
    # Only GCC's library has this one, so no Mac does.
    ".include/bits/stdc++.h": "".join(
        f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"
        for name in _STANDARD_HEADERS.split()
    ),
    # Visual Studio's precompiled headers, which are seldom handed in.
    **{f".include/{name}": "" for name in ("stdafx.h", "StdAfx.h", "pch.h")},
}

DOTNET_PROJECT = {
    "program.csproj": """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
        <OutputType>Exe</OutputType>
        <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
        <ImplicitUsings>enable</ImplicitUsings>
        <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
        <DefineConstants>ONLINE_JUDGE</DefineConstants>
        <UseAppHost>false</UseAppHost>
        <WarningLevel>0</WarningLevel>
    </PropertyGroup></Project>""",
    # With no sources of packages, the build never waits for a network.
    "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>",
    # The sandbox makes this folder HOME. Without this file there, NuGet takes a lock in /tmp.
    ".local/share/NuGet/Migrations/1": "",
}
