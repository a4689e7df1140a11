// A compiled profile, read into the tables that the generator draws from. It follows compiled.h and
// model.h in workloads/profile, which give the reasons.
using System;
using System.Collections.Generic;

enum Lifetime { Immediate, Forever, Fixed, Exponential, Histogram }

sealed class ProfileModel
{
    public const long One = 1L << 32, SliceBytes = 4096;
    public const int WheelTicks = 32, WheelLevels = 25, DiesAtOnce = ushort.MaxValue;

    public readonly ClassModel[] Classes;
    public readonly long[] PhaseBytes;
    public readonly long[][] PhaseShares;
    public readonly long CollectingPhases; // a bit for each

    readonly Dictionary<long, Shapes> shapes = new Dictionary<long, Shapes>();
    readonly string text;
    int at;

    // The numbers start at `start`, and each is followed by a space.
    public ProfileModel(string text, int start)
    {
        this.text = text;
        at = start;
        Classes = new ClassModel[Number()];
        PhaseBytes = new long[Number()];
        PhaseShares = new long[PhaseBytes.Length][];
        for (int i = 0; i < Classes.Length; i++) Classes[i] = new ClassModel(this);
        for (int phase = 0; phase < PhaseBytes.Length; phase++)
        {
            PhaseBytes[phase] = Number();
            PhaseShares[phase] = new long[Classes.Length];
            for (int i = 0; i < Classes.Length; i++) PhaseShares[phase][i] = Number();
        }
        if (at < text.Length) Number(); // the loading screens, which only a paced run has
        if (at < text.Length) CollectingPhases = Number();
    }

    // The largest, which stands for "forever", becomes -1.
    public long Number()
    {
        long number = 0;
        while (text[at++] != ' ') number = number * 10 + text[at - 1] - '0';
        return number;
    }

    public Shapes ShapesOf(long references, bool finalizes)
    {
        long key = 2 * references + (finalizes ? 1 : 0);
        if (!shapes.ContainsKey(key)) shapes[key] = new Shapes(references, finalizes);
        return shapes[key];
    }
}

sealed class ClassModel
{
    const int TicksPerLifetime = 64, Quantiles = 1024;
    const long Forever = -1;

    struct Bin { public long Threshold, Alias, Least, Steps; }

    public readonly int References;
    public readonly Lifetime Lifetime;
    public readonly long MutationsPerMib, ReadsPerMib, Pinned, PinnedFor, Finalized, Together, TickBytes;
    public readonly bool InPinnedHeap;
    public readonly Shapes Plain, WithFinalizer;
    readonly Bin[] bins;
    readonly ushort[] ticksToLive = new ushort[Quantiles];

    public ClassModel(ProfileModel profile)
    {
        References = (int)profile.Number();
        Lifetime = (Lifetime)profile.Number();
        long meanOrBins = profile.Number();
        MutationsPerMib = profile.Number();
        ReadsPerMib = profile.Number();
        Pinned = profile.Number();
        PinnedFor = profile.Number();
        Finalized = profile.Number();
        InPinnedHeap = profile.Number() != 0;
        Together = profile.Number();
        Plain = profile.ShapesOf(References, false);
        WithFinalizer = profile.ShapesOf(References, true);
        bins = new Bin[profile.Number()];
        for (int i = 0; i < bins.Length; i++) bins[i] = ReadBin(profile);
        if (Lifetime == Lifetime.Histogram) ReadLifetimes(profile, meanOrBins);
        else TickBytes = TabulateLifetimes(meanOrBins);
    }

    Bin ReadBin(ProfileModel profile)
    {
        var bin = new Bin { Threshold = profile.Number(), Alias = profile.Number(), Least = profile.Number(), Steps = profile.Number() };
        Plain.Prepare(bin.Least, bin.Steps);
        if (Finalized != 0) WithFinalizer.Prepare(bin.Least, bin.Steps);
        return bin;
    }

    // Returns the bytes of a tick.
    long TabulateLifetimes(double mean)
    {
        long tickBytes = Math.Max((long)Math.Ceiling(mean / (TicksPerLifetime + 0.5)), ProfileModel.SliceBytes);
        for (int i = 0; i < Quantiles; i++)
        {
            double bytes = Lifetime == Lifetime.Exponential ? -mean * Math.Log((i + 0.5) / Quantiles) : mean;
            ticksToLive[i] = (ushort)(bytes / tickBytes);
        }
        return tickBytes;
    }

    static long PlaceOnWheel(long lifetime, int quantile)
    {
        const int wheelTicks = ProfileModel.WheelTicks;
        if (lifetime == 0) return ProfileModel.DiesAtOnce;
        if (lifetime == Forever) return ProfileModel.WheelLevels * wheelTicks + quantile % wheelTicks;
        long level = 0, ticks = lifetime / ProfileModel.SliceBytes;
        for (; ticks >= wheelTicks - 1; ticks /= 2) level++;
        return level * wheelTicks + ticks;
    }

    void ReadLifetimes(ProfileModel profile, long count)
    {
        for (int quantile = 0; count > 0; count--)
        {
            long lifetime = profile.Number(), upTo = profile.Number();
            for (; quantile < Quantiles && (2 * quantile + 1) * ProfileModel.One < upTo * 2 * Quantiles; quantile++)
                ticksToLive[quantile] = (ushort)PlaceOnWheel(lifetime, quantile);
        }
    }

    // One draw serves an object: 32 bits pick the bin, 22 the size within it, 10 the lifetime.
    public long Size(ulong draw)
    {
        long fraction = (long)(draw >> 32), column = fraction * bins.Length >> 32;
        if (fraction >= bins[column].Threshold) column = bins[column].Alias;
        return bins[column].Least + 8 * ((uint)draw / Quantiles * bins[column].Steps >> 22);
    }

    public int TicksToLive(ulong draw) { return ticksToLive[draw % Quantiles]; }
}
